version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: build/generated/proto
    opt: target=ts
