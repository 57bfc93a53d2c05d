from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Encoding(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENCODING_UNSPECIFIED: _ClassVar[Encoding]
    ENCODING_FULL: _ClassVar[Encoding]
    ENCODING_T2: _ClassVar[Encoding]
    ENCODING_T6: _ClassVar[Encoding]
    ENCODING_GNARK: _ClassVar[Encoding]
    ENCODING_BLST: _ClassVar[Encoding]
    ENCODING_ARKWORKS: _ClassVar[Encoding]
    ENCODING_RFC6508: _ClassVar[Encoding]
    ENCODING_SM9: _ClassVar[Encoding]

class PointEncoding(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    POINT_ENCODING_UNSPECIFIED: _ClassVar[PointEncoding]
    POINT_ENCODING_COMPRESSED: _ClassVar[PointEncoding]
    POINT_ENCODING_UNCOMPRESSED: _ClassVar[PointEncoding]
    POINT_ENCODING_EIP2537: _ClassVar[PointEncoding]
    POINT_ENCODING_ARKWORKS_COMPRESSED: _ClassVar[PointEncoding]
    POINT_ENCODING_ARKWORKS_UNCOMPRESSED: _ClassVar[PointEncoding]

class Group(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GROUP_UNSPECIFIED: _ClassVar[Group]
    GROUP_G1: _ClassVar[Group]
    GROUP_G2: _ClassVar[Group]

class CachePolicy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CACHE_POLICY_UNSPECIFIED: _ClassVar[CachePolicy]
    CACHE_POLICY_USE: _ClassVar[CachePolicy]
    CACHE_POLICY_BYPASS: _ClassVar[CachePolicy]

class HashFunction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    HASH_FUNCTION_UNSPECIFIED: _ClassVar[HashFunction]
    HASH_FUNCTION_KECCAK_256: _ClassVar[HashFunction]

class Security(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SECURITY_UNSPECIFIED: _ClassVar[Security]
    SECURITY_BROKEN: _ClassVar[Security]
    SECURITY_LEGACY: _ClassVar[Security]
    SECURITY_RECOMMENDED: _ClassVar[Security]
ENCODING_UNSPECIFIED: Encoding
ENCODING_FULL: Encoding
ENCODING_T2: Encoding
ENCODING_T6: Encoding
ENCODING_GNARK: Encoding
ENCODING_BLST: Encoding
ENCODING_ARKWORKS: Encoding
ENCODING_RFC6508: Encoding
ENCODING_SM9: Encoding
POINT_ENCODING_UNSPECIFIED: PointEncoding
POINT_ENCODING_COMPRESSED: PointEncoding
POINT_ENCODING_UNCOMPRESSED: PointEncoding
POINT_ENCODING_EIP2537: PointEncoding
POINT_ENCODING_ARKWORKS_COMPRESSED: PointEncoding
POINT_ENCODING_ARKWORKS_UNCOMPRESSED: PointEncoding
GROUP_UNSPECIFIED: Group
GROUP_G1: Group
GROUP_G2: Group
CACHE_POLICY_UNSPECIFIED: CachePolicy
CACHE_POLICY_USE: CachePolicy
CACHE_POLICY_BYPASS: CachePolicy
HASH_FUNCTION_UNSPECIFIED: HashFunction
HASH_FUNCTION_KECCAK_256: HashFunction
SECURITY_UNSPECIFIED: Security
SECURITY_BROKEN: Security
SECURITY_LEGACY: Security
SECURITY_RECOMMENDED: Security

class Allow(_message.Message):
    __slots__ = ("identity", "unreduced_scalars")
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    UNREDUCED_SCALARS_FIELD_NUMBER: _ClassVar[int]
    identity: bool
    unreduced_scalars: bool
    def __init__(self, identity: _Optional[bool] = ..., unreduced_scalars: _Optional[bool] = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ("encoded", "hash", "generator", "sum", "encoding", "fixed")
    ENCODED_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    GENERATOR_FIELD_NUMBER: _ClassVar[int]
    SUM_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    encoded: bytes
    hash: HashInput
    generator: bool
    sum: PointSum
    encoding: PointEncoding
    fixed: bool
    def __init__(self, encoded: _Optional[bytes] = ..., hash: _Optional[_Union[HashInput, _Mapping]] = ..., generator: _Optional[bool] = ..., sum: _Optional[_Union[PointSum, _Mapping]] = ..., encoding: _Optional[_Union[PointEncoding, str]] = ..., fixed: _Optional[bool] = ...) -> None: ...

class PointSum(_message.Message):
    __slots__ = ("points", "scalars", "include")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    SCALARS_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_FIELD_NUMBER: _ClassVar[int]
    points: bytes
    scalars: bytes
    include: bytes
    def __init__(self, points: _Optional[bytes] = ..., scalars: _Optional[bytes] = ..., include: _Optional[bytes] = ...) -> None: ...

class HashInput(_message.Message):
    __slots__ = ("message", "dst", "function")
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    DST_FIELD_NUMBER: _ClassVar[int]
    FUNCTION_FIELD_NUMBER: _ClassVar[int]
    message: bytes
    dst: bytes
    function: HashFunction
    def __init__(self, message: _Optional[bytes] = ..., dst: _Optional[bytes] = ..., function: _Optional[_Union[HashFunction, str]] = ...) -> None: ...

class PointPair(_message.Message):
    __slots__ = ("g1", "g2")
    G1_FIELD_NUMBER: _ClassVar[int]
    G2_FIELD_NUMBER: _ClassVar[int]
    g1: Point
    g2: Point
    def __init__(self, g1: _Optional[_Union[Point, _Mapping]] = ..., g2: _Optional[_Union[Point, _Mapping]] = ...) -> None: ...

class Base(_message.Message):
    __slots__ = ("pairing", "value", "value_encoding", "cache")
    PAIRING_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    VALUE_ENCODING_FIELD_NUMBER: _ClassVar[int]
    CACHE_FIELD_NUMBER: _ClassVar[int]
    pairing: PointPair
    value: bytes
    value_encoding: Encoding
    cache: CachePolicy
    def __init__(self, pairing: _Optional[_Union[PointPair, _Mapping]] = ..., value: _Optional[bytes] = ..., value_encoding: _Optional[_Union[Encoding, str]] = ..., cache: _Optional[_Union[CachePolicy, str]] = ...) -> None: ...

class Factor(_message.Message):
    __slots__ = ("base", "exponent", "invert")
    BASE_FIELD_NUMBER: _ClassVar[int]
    EXPONENT_FIELD_NUMBER: _ClassVar[int]
    INVERT_FIELD_NUMBER: _ClassVar[int]
    base: Base
    exponent: bytes
    invert: bool
    def __init__(self, base: _Optional[_Union[Base, _Mapping]] = ..., exponent: _Optional[bytes] = ..., invert: _Optional[bool] = ...) -> None: ...

class Term(_message.Message):
    __slots__ = ("point", "scalar", "negate")
    POINT_FIELD_NUMBER: _ClassVar[int]
    SCALAR_FIELD_NUMBER: _ClassVar[int]
    NEGATE_FIELD_NUMBER: _ClassVar[int]
    point: Point
    scalar: bytes
    negate: bool
    def __init__(self, point: _Optional[_Union[Point, _Mapping]] = ..., scalar: _Optional[bytes] = ..., negate: _Optional[bool] = ...) -> None: ...

class PairRequest(_message.Message):
    __slots__ = ("suite", "g1", "g2", "encoding", "cache", "allow")
    SUITE_FIELD_NUMBER: _ClassVar[int]
    G1_FIELD_NUMBER: _ClassVar[int]
    G2_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    CACHE_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    suite: str
    g1: Point
    g2: Point
    encoding: Encoding
    cache: CachePolicy
    allow: Allow
    def __init__(self, suite: _Optional[str] = ..., g1: _Optional[_Union[Point, _Mapping]] = ..., g2: _Optional[_Union[Point, _Mapping]] = ..., encoding: _Optional[_Union[Encoding, str]] = ..., cache: _Optional[_Union[CachePolicy, str]] = ..., allow: _Optional[_Union[Allow, _Mapping]] = ...) -> None: ...

class PairResponse(_message.Message):
    __slots__ = ("value", "cache_hit")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    CACHE_HIT_FIELD_NUMBER: _ClassVar[int]
    value: bytes
    cache_hit: bool
    def __init__(self, value: _Optional[bytes] = ..., cache_hit: _Optional[bool] = ...) -> None: ...

class BlindRequest(_message.Message):
    __slots__ = ("suite", "base", "exponents", "encoding", "allow")
    SUITE_FIELD_NUMBER: _ClassVar[int]
    BASE_FIELD_NUMBER: _ClassVar[int]
    EXPONENTS_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    suite: str
    base: Base
    exponents: _containers.RepeatedScalarFieldContainer[bytes]
    encoding: Encoding
    allow: Allow
    def __init__(self, suite: _Optional[str] = ..., base: _Optional[_Union[Base, _Mapping]] = ..., exponents: _Optional[_Iterable[bytes]] = ..., encoding: _Optional[_Union[Encoding, str]] = ..., allow: _Optional[_Union[Allow, _Mapping]] = ...) -> None: ...

class BlindResponse(_message.Message):
    __slots__ = ("values", "cache_hit")
    VALUES_FIELD_NUMBER: _ClassVar[int]
    CACHE_HIT_FIELD_NUMBER: _ClassVar[int]
    values: _containers.RepeatedScalarFieldContainer[bytes]
    cache_hit: bool
    def __init__(self, values: _Optional[_Iterable[bytes]] = ..., cache_hit: _Optional[bool] = ...) -> None: ...

class ProductRequest(_message.Message):
    __slots__ = ("suite", "factors", "encoding", "allow", "public_operands")
    SUITE_FIELD_NUMBER: _ClassVar[int]
    FACTORS_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_OPERANDS_FIELD_NUMBER: _ClassVar[int]
    suite: str
    factors: _containers.RepeatedCompositeFieldContainer[Factor]
    encoding: Encoding
    allow: Allow
    public_operands: bool
    def __init__(self, suite: _Optional[str] = ..., factors: _Optional[_Iterable[_Union[Factor, _Mapping]]] = ..., encoding: _Optional[_Union[Encoding, str]] = ..., allow: _Optional[_Union[Allow, _Mapping]] = ..., public_operands: _Optional[bool] = ...) -> None: ...

class ProductResponse(_message.Message):
    __slots__ = ("value",)
    VALUE_FIELD_NUMBER: _ClassVar[int]
    value: bytes
    def __init__(self, value: _Optional[bytes] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ("suite", "left", "right", "allow", "public_operands")
    SUITE_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_OPERANDS_FIELD_NUMBER: _ClassVar[int]
    suite: str
    left: _containers.RepeatedCompositeFieldContainer[Factor]
    right: _containers.RepeatedCompositeFieldContainer[Factor]
    allow: Allow
    public_operands: bool
    def __init__(self, suite: _Optional[str] = ..., left: _Optional[_Iterable[_Union[Factor, _Mapping]]] = ..., right: _Optional[_Iterable[_Union[Factor, _Mapping]]] = ..., allow: _Optional[_Union[Allow, _Mapping]] = ..., public_operands: _Optional[bool] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ("equal",)
    EQUAL_FIELD_NUMBER: _ClassVar[int]
    equal: bool
    def __init__(self, equal: _Optional[bool] = ...) -> None: ...

class MultiplyRequest(_message.Message):
    __slots__ = ("suite", "group", "terms", "encoding", "allow", "public_operands")
    SUITE_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_OPERANDS_FIELD_NUMBER: _ClassVar[int]
    suite: str
    group: Group
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    encoding: PointEncoding
    allow: Allow
    public_operands: bool
    def __init__(self, suite: _Optional[str] = ..., group: _Optional[_Union[Group, str]] = ..., terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., encoding: _Optional[_Union[PointEncoding, str]] = ..., allow: _Optional[_Union[Allow, _Mapping]] = ..., public_operands: _Optional[bool] = ...) -> None: ...

class MultiplyResponse(_message.Message):
    __slots__ = ("point",)
    POINT_FIELD_NUMBER: _ClassVar[int]
    point: bytes
    def __init__(self, point: _Optional[bytes] = ...) -> None: ...

class Operation(_message.Message):
    __slots__ = ("pair", "blind", "product", "check", "multiply")
    PAIR_FIELD_NUMBER: _ClassVar[int]
    BLIND_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    MULTIPLY_FIELD_NUMBER: _ClassVar[int]
    pair: PairRequest
    blind: BlindRequest
    product: ProductRequest
    check: CheckRequest
    multiply: MultiplyRequest
    def __init__(self, pair: _Optional[_Union[PairRequest, _Mapping]] = ..., blind: _Optional[_Union[BlindRequest, _Mapping]] = ..., product: _Optional[_Union[ProductRequest, _Mapping]] = ..., check: _Optional[_Union[CheckRequest, _Mapping]] = ..., multiply: _Optional[_Union[MultiplyRequest, _Mapping]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("pair", "blind", "product", "check", "multiply", "error")
    PAIR_FIELD_NUMBER: _ClassVar[int]
    BLIND_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    MULTIPLY_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    pair: PairResponse
    blind: BlindResponse
    product: ProductResponse
    check: CheckResponse
    multiply: MultiplyResponse
    error: Error
    def __init__(self, pair: _Optional[_Union[PairResponse, _Mapping]] = ..., blind: _Optional[_Union[BlindResponse, _Mapping]] = ..., product: _Optional[_Union[ProductResponse, _Mapping]] = ..., check: _Optional[_Union[CheckResponse, _Mapping]] = ..., multiply: _Optional[_Union[MultiplyResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("code", "message", "reason", "field")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    reason: str
    field: str
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ..., reason: _Optional[str] = ..., field: _Optional[str] = ...) -> None: ...

class BatchRequest(_message.Message):
    __slots__ = ("operations",)
    OPERATIONS_FIELD_NUMBER: _ClassVar[int]
    operations: _containers.RepeatedCompositeFieldContainer[Operation]
    def __init__(self, operations: _Optional[_Iterable[_Union[Operation, _Mapping]]] = ...) -> None: ...

class BatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class StreamRequest(_message.Message):
    __slots__ = ("operations",)
    OPERATIONS_FIELD_NUMBER: _ClassVar[int]
    operations: _containers.RepeatedCompositeFieldContainer[Operation]
    def __init__(self, operations: _Optional[_Iterable[_Union[Operation, _Mapping]]] = ...) -> None: ...

class StreamResponse(_message.Message):
    __slots__ = ("results", "error")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    error: Error
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class ListSuitesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSuitesResponse(_message.Message):
    __slots__ = ("suites", "limits")
    SUITES_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    suites: _containers.RepeatedCompositeFieldContainer[Suite]
    limits: Limits
    def __init__(self, suites: _Optional[_Iterable[_Union[Suite, _Mapping]]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ...) -> None: ...

class Suite(_message.Message):
    __slots__ = ("name", "description", "security", "symmetric", "order", "g1_generator", "g2_generator", "encodings", "kernel", "point_encodings")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    SECURITY_FIELD_NUMBER: _ClassVar[int]
    SYMMETRIC_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    G1_GENERATOR_FIELD_NUMBER: _ClassVar[int]
    G2_GENERATOR_FIELD_NUMBER: _ClassVar[int]
    ENCODINGS_FIELD_NUMBER: _ClassVar[int]
    KERNEL_FIELD_NUMBER: _ClassVar[int]
    POINT_ENCODINGS_FIELD_NUMBER: _ClassVar[int]
    name: str
    description: str
    security: Security
    symmetric: bool
    order: bytes
    g1_generator: bytes
    g2_generator: bytes
    encodings: _containers.RepeatedCompositeFieldContainer[EncodingSize]
    kernel: str
    point_encodings: _containers.RepeatedCompositeFieldContainer[PointEncodingSize]
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., security: _Optional[_Union[Security, str]] = ..., symmetric: _Optional[bool] = ..., order: _Optional[bytes] = ..., g1_generator: _Optional[bytes] = ..., g2_generator: _Optional[bytes] = ..., encodings: _Optional[_Iterable[_Union[EncodingSize, _Mapping]]] = ..., kernel: _Optional[str] = ..., point_encodings: _Optional[_Iterable[_Union[PointEncodingSize, _Mapping]]] = ...) -> None: ...

class PointEncodingSize(_message.Message):
    __slots__ = ("encoding", "g1_size_bytes", "g2_size_bytes")
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    G1_SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    G2_SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    encoding: PointEncoding
    g1_size_bytes: int
    g2_size_bytes: int
    def __init__(self, encoding: _Optional[_Union[PointEncoding, str]] = ..., g1_size_bytes: _Optional[int] = ..., g2_size_bytes: _Optional[int] = ...) -> None: ...

class EncodingSize(_message.Message):
    __slots__ = ("encoding", "size_bytes")
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    encoding: Encoding
    size_bytes: int
    def __init__(self, encoding: _Optional[_Union[Encoding, str]] = ..., size_bytes: _Optional[int] = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ("max_message_bytes", "max_items")
    MAX_MESSAGE_BYTES_FIELD_NUMBER: _ClassVar[int]
    MAX_ITEMS_FIELD_NUMBER: _ClassVar[int]
    max_message_bytes: int
    max_items: int
    def __init__(self, max_message_bytes: _Optional[int] = ..., max_items: _Optional[int] = ...) -> None: ...
