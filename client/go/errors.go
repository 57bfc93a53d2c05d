package pairingd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"pairingd/pb"
)

// The kinds of [Error], for [errors.Is]. So are [context.DeadlineExceeded] and [context.Canceled].
var (
	// ErrInvalidArgument means that the same request will always fail.
	ErrInvalidArgument = errors.New("pairingd: invalid argument")
	// ErrUnavailable means that no server could be reached, or had room, before the retries ran out.
	ErrUnavailable = errors.New("pairingd: unavailable")
)

// An Error is a failed call, or a failed operation of a batch. It never quotes an operand.
type Error struct {
	Code    codes.Code
	Message string
	// Reason is stable, such as POINT_NOT_IN_SUBGROUP. It is empty if the fault is not one that the
	// server knows, such as a lost connection.
	Reason string
	// Field is the path to the field at fault, such as left[1].base.pairing.g2, or empty.
	Field string
	// RetryAfter is how long an overloaded server asked callers to wait, or zero.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	return fmt.Sprintf("pairingd: %s (%s)", e.Message, cmp.Or(e.Reason, e.Code.String()))
}

// Is reports whether the error is of that kind.
func (e *Error) Is(kind error) bool {
	switch e.Code {
	case codes.InvalidArgument:
		return kind == ErrInvalidArgument
	case codes.Unavailable, codes.ResourceExhausted:
		return kind == ErrUnavailable
	case codes.DeadlineExceeded:
		return kind == context.DeadlineExceeded
	case codes.Canceled:
		return kind == context.Canceled
	}
	return false
}

// GRPCStatus lets [status.Code] and its like read the error.
func (e *Error) GRPCStatus() *status.Status { return status.New(e.Code, e.Message) }

// ResultError returns the [*Error] of an operation in a batch, or nil if it succeeded.
func ResultError(result *pb.Result) error {
	e := result.GetError()
	if e == nil {
		return nil
	}
	return &Error{Code: codes.Code(e.Code), Message: e.Message, Reason: e.Reason, Field: e.Field}
}

func errorf(code codes.Code, format string, arguments ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, arguments...)}
}

// callError reads gRPC's error, and the trailer of the last attempt.
func callError(err error, trailer metadata.MD) *Error {
	// gRPC wraps the last attempt's error when its retries run out.
	s := status.Convert(cmp.Or(errors.Unwrap(err), err))
	e := &Error{Code: s.Code(), Message: s.Message()}
	for _, detail := range s.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok && info.Domain == "pairingd" {
			e.Reason, e.Field = info.Reason, info.Metadata["field"]
		}
	}
	// The server's gRPC refuses a request that is far too long before the server sees it.
	if e.Code == codes.ResourceExhausted && strings.Contains(e.Message, "larger than max") {
		e.Code, e.Reason = codes.InvalidArgument, "MESSAGE_TOO_LARGE"
	}
	if pushback := trailer.Get("grpc-retry-pushback-ms"); len(pushback) == 1 {
		if ms, err := strconv.ParseUint(pushback[0], 10, 32); err == nil {
			e.RetryAfter = time.Duration(ms) * time.Millisecond
		}
	}
	return e
}
