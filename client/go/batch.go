package pairingd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"pairingd/pb"
)

// Batch returns a result for each operation, in order. One that fails leaves the others unharmed,
// and [ResultError] gives its error. The error that Batch returns means that there are no results.
//
// Operations go in as many messages as the server's limits need, and so do the exponents of a
// Blind. Any other operation that is over the limits by itself fails alone.
func (c *Client) Batch(ctx context.Context, operations ...*pb.Operation) ([]*pb.Result, error) {
	if len(operations) == 0 {
		return nil, nil
	}
	ctx, cancel := c.withDeadline(ctx)
	defer cancel()
	limits := c.limits.Load()
	if limits == nil {
		server, err := c.ListSuites(ctx)
		if err != nil {
			return nil, err
		}
		limits = server.GetLimits()
		c.limits.Store(limits)
	}
	return batch{c, limits}.run(ctx, operations)
}

// A batch cuts operations into messages. It measures only the requests. The server refuses at once
// a request whose answer would be too long, and that is then cut in half.
type batch struct {
	client *Client
	limits *pb.Limits
}

func (b batch) run(ctx context.Context, operations []*pb.Operation) ([]*pb.Result, error) {
	results := make([]*pb.Result, 0, len(operations))
	for len(operations) > 0 {
		var part []*pb.Result
		var err error
		if n := b.fitting(operations); n == 0 && isDivisible(operations[0]) {
			part, err = b.halveBlind(ctx, operations[0].GetBlind())
		} else {
			part, err = b.send(ctx, operations[:max(n, 1)])
		}
		if err != nil {
			return nil, err
		}
		results, operations = append(results, part...), operations[len(part):]
	}
	return results, nil
}

// fitting returns how many of the first operations fit in one request.
func (b batch) fitting(operations []*pb.Operation) int {
	items, bytes := 0, 0
	for i, o := range operations {
		items += 1 + len(o.GetBlind().GetExponents()) + len(o.GetProduct().GetFactors()) +
			len(o.GetCheck().GetLeft()) + len(o.GetCheck().GetRight()) + len(o.GetMultiply().GetTerms())
		bytes += protowire.SizeTag(1) + protowire.SizeBytes(proto.Size(o))
		if items > int(b.limits.GetMaxItems()) || bytes > int(b.limits.GetMaxMessageBytes()) {
			return i
		}
	}
	return len(operations)
}

// send returns a result for each operation: from one message, unless the server refuses its size.
func (b batch) send(ctx context.Context, operations []*pb.Operation) ([]*pb.Result, error) {
	response, err := b.client.stub.Batch(ctx, &pb.BatchRequest{Operations: operations})
	if err == nil {
		if !slices.EqualFunc(response.Results, operations, answers) {
			return nil, errorf(codes.Internal, "the server's answer does not fit the request")
		}
		return response.Results, nil
	}
	refusal, ok := errors.AsType[*Error](err)
	if !ok || refusal.Reason != "MESSAGE_TOO_LARGE" && refusal.Reason != "TOO_MANY_ITEMS" {
		return nil, err
	}
	// The server may have restarted with other limits.
	b.client.limits.Store(nil)
	switch {
	case len(operations) > 1:
		first, err := b.send(ctx, operations[:len(operations)/2])
		if err != nil {
			return nil, err
		}
		second, err := b.send(ctx, operations[len(first):])
		return append(first, second...), err
	case isDivisible(operations[0]):
		return b.halveBlind(ctx, operations[0].GetBlind())
	}
	failure := &pb.Error{Code: int32(refusal.Code), Message: refusal.Message, Reason: refusal.Reason}
	return []*pb.Result{{Response: &pb.Result_Error{Error: failure}}}, nil
}

func isDivisible(operation *pb.Operation) bool { return len(operation.GetBlind().GetExponents()) > 1 }

// halveBlind returns the one result of a Blind, from those of its two halves.
func (b batch) halveBlind(ctx context.Context, whole *pb.BlindRequest) ([]*pb.Result, error) {
	joined := &pb.BlindResponse{CacheHit: true}
	for exponents := range slices.Chunk(whole.Exponents, (len(whole.Exponents)+1)/2) {
		half := &pb.BlindRequest{Suite: whole.Suite, Base: whole.Base, Exponents: exponents,
			Encoding: whole.Encoding, Allow: whole.Allow}
		results, err := b.run(ctx, []*pb.Operation{Operation(half)})
		if err != nil {
			return nil, err
		}
		if failure := results[0].GetError(); failure != nil {
			renumber(failure, len(joined.Values))
			return results, nil
		}
		joined.Values = append(joined.Values, results[0].GetBlind().Values...)
		joined.CacheHit = joined.CacheHit && results[0].GetBlind().CacheHit
	}
	return []*pb.Result{{Response: &pb.Result_Blind{Blind: joined}}}, nil
}

// renumber gives a bad exponent its index in the whole list, where its part starts at first.
func renumber(failure *pb.Error, first int) {
	var index int
	if _, err := fmt.Sscanf(failure.Field, "exponents[%d]", &index); err == nil {
		field := fmt.Sprintf("exponents[%d]", first+index)
		failure.Message, failure.Field = strings.Replace(failure.Message, failure.Field, field, 1), field
	}
}

// answers reports whether the result is of the operation's kind. Getters would hide a wrong one.
func answers(result *pb.Result, operation *pb.Operation) bool {
	switch r := result.Response.(type) {
	case *pb.Result_Pair:
		return operation.GetPair() != nil
	case *pb.Result_Blind:
		return operation.GetBlind() != nil && len(r.Blind.Values) == len(operation.GetBlind().Exponents)
	case *pb.Result_Product:
		return operation.GetProduct() != nil
	case *pb.Result_Check:
		return operation.GetCheck() != nil
	case *pb.Result_Multiply:
		return operation.GetMultiply() != nil
	}
	return result.GetError() != nil
}
