version: v2
lint:
  use:
    - STANDARD
  ignore_only:
    # These enumerations share their names and numbers with the C API, where 0 is a real state.
    ENUM_VALUE_PREFIX:
      - fray/v1/snapshot.proto
    ENUM_ZERO_VALUE_SUFFIX:
      - fray/v1/snapshot.proto
      - fray/v1/catalog.proto
breaking:
  use:
    - WIRE_JSON
