/* Writes what a real server sends to a client in a short game, for replay.c. */
#include "client/transcript.h"

#include <stdio.h>

int main(void)
{
    buffer transcript = transcript_record(fray_client_defaults());
    bool is_written = fwrite(transcript.data, 1, transcript.size, stdout) == transcript.size;
    buffer_free(&transcript);
    return is_written ? 0 : 1;
}
