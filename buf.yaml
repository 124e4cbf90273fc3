version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    # The files lie flat in proto/, and the first message carries the version.
    - DIRECTORY_SAME_PACKAGE
    - PACKAGE_DIRECTORY_MATCH
    - PACKAGE_VERSION_SUFFIX
    # The states' names and numbers mirror those of the C API, whose zeros mean something.
    - ENUM_VALUE_PREFIX
    - ENUM_ZERO_VALUE_SUFFIX
breaking:
  use:
    - FILE
