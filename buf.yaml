version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  # These files keep the names that their standards gave them.
  ignore:
    - proto/google
    - proto/grpc
breaking:
  use:
    - FILE
