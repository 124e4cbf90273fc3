/* What a server sends to libfray-client: a transcript, after a byte that chooses the client. */
#include "fuzz/fuzz.h"

#include "client/transcript.h"

enum {
    MODES = 3
};

static fray_client_def def_for(uint8_t mode)
{
    fray_client_def def = fray_client_defaults();
    def.predicts = mode % MODES == 0;
    def.is_load_test = mode % MODES == 1;
    def.allocator = fuzz_world_def(NULL).allocator;
    return def;
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return size > 0 && transcript_replay(def_for(data[0]), data + 1, size - 1) == FRAY_OK;
}

void fuzz_sow(void)
{
    for (int mode = 0; mode < MODES; mode++) {
        buffer seed = {0};
        buffer transcript = transcript_record(def_for((uint8_t)mode));
        buffer_add(&seed, &(uint8_t){(uint8_t)mode}, 1);
        buffer_add(&seed, transcript.data, transcript.size);
        fuzz_add_seed(seed.data, seed.size);
        buffer_free(&seed);
        buffer_free(&transcript);
    }
}
