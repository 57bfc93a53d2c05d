package bls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pairingd"
	"pairingd/pb"
)

// verifyEach sends the items' checks as one batch, and returns the verdicts.
func verifyEach[T any](ctx context.Context, v Verifier, items []T,
	checkOf func(T) (*pb.CheckRequest, error)) []error {
	if _, ok := schemeTags[v.Scheme]; !ok {
		return slices.Repeat([]error{fmt.Errorf("bls: %d is not a scheme", v.Scheme)}, len(items))
	}
	verdicts := make([]error, len(items))
	var operations []*pb.Operation
	var owners []int
	for i, item := range items {
		var check *pb.CheckRequest
		if check, verdicts[i] = checkOf(item); verdicts[i] == nil {
			operations, owners = append(operations, pairingd.Operation(check)), append(owners, i)
		}
	}
	results, err := v.Client.Batch(ctx, operations...)
	for j, i := range owners {
		if verdicts[i] = err; err == nil {
			verdicts[i] = verdict(operations[j].GetCheck(), results[j])
		}
	}
	return verdicts
}

func verdict(check *pb.CheckRequest, result *pb.Result) error {
	if result.GetCheck().GetEqual() {
		return nil
	}
	err := pairingd.ResultError(result)
	failure, ok := errors.AsType[*pairingd.Error](err)
	if !ok {
		return invalid("the signature does not verify")
	}
	operand := operandAt(check, failure.Field)
	if operand == "" {
		return err
	}
	failure.Message = strings.Replace(failure.Message, failure.Field, operand, 1)
	if failure.Reason == "IDENTITY_NOT_ALLOWED" {
		// The server's advice is to allow it, which would let forgeries pass.
		failure.Message = operand + ": is the identity"
	}
	return invalid("%w", failure)
}

var keyPath = regexp.MustCompile(`^left\[(\d+)\]\.base\.pairing\.g[12](?:\.sum\.points\[(\d+)\])?$`)

// operandAt returns the caller's name for a field of the check, or "" if the caller did not give it.
func operandAt(check *pb.CheckRequest, field string) string {
	first := check.Left[0].Base.GetPairing()
	isSum := first.G1.GetSum() != nil || first.G2.GetSum() != nil
	switch index := keyPath.FindStringSubmatch(field); {
	case strings.HasPrefix(field, "right["):
		return "the signature"
	case strings.HasSuffix(field, ".sum.include"):
		return "Signers"
	case index != nil && isSum && index[2] == "":
		return "the sum of the signers' keys"
	case index != nil:
		return "public key " + cmp.Or(index[2], index[1])
	}
	return ""
}

func invalid(format string, arguments ...any) error {
	return fmt.Errorf("%w: %w", ErrInvalid, fmt.Errorf(format, arguments...))
}
