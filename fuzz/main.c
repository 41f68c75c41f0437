// The libFuzzer program, for any one target:  diorama-fuzz --target=NAME [libFuzzer's arguments]
#include "mutate.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t capacity,
                                 unsigned seed);

static Site site;
static const char *target;

static void close_site(void) { site_close(&site); }

static _Noreturn void list_targets(void) {
    for (const Reader *reader = readers; reader->target; reader++) {
        if (!reader->marker) puts(reader->target);
    }
    exit(0);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char flag[] = "--target=";
    for (int i = 1; i < *count; i++) {
        const char *argument = (*arguments)[i];
        if (strncmp(argument, flag, strlen(flag)) == 0) target = argument + strlen(flag);
        if (strcmp(argument, "--targets") == 0) list_targets();
    }
    if (!target || !reader_for(target, (Bytes){(const uint8_t *)"", 0})) {
        fputs("Usage: diorama-fuzz --target=NAME [/FOLDER or /FILE...]; --targets lists them.\n"
              "It works in a folder of its own, so paths must be absolute.\n",
              stderr);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    site_open(&site);
    atexit(close_site);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Bytes input = {bytes, size};
    try_input(&site, reader_for(target, input), input);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    DioRandom random = dio_random_seed(seed, 0);
    Draft draft = {bytes, size, capacity};
    uint8_t *donor = dio_random_next(&random) % 3 ? malloc(size + 1) : NULL;
    if (donor) {
        memcpy(donor, bytes, size);
        mutate(&draft, (Bytes){donor, size}, &random);
        free(donor);
    } else {
        draft.size = LLVMFuzzerMutate(bytes, size, capacity);
        if (dio_random_next(&random) % 8) mend_framing(&draft);
    }
    return draft.size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t capacity,
                                 unsigned seed) {
    DioRandom random = dio_random_seed(seed, 0);
    Draft draft = {bytes, first_size < capacity ? first_size : capacity, capacity};
    memcpy(bytes, first, draft.size);
    mutate(&draft, (Bytes){second, second_size}, &random);
    return draft.size;
}
