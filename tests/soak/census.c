#include "census.h"

#include "core/text.h"
#include "support/check.h"

#include <dirent.h>
#include <epoxy/gl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

const char *const holding_names[HOLDING_COUNT] = {
    "engine bytes",    "engine blocks",    "file mappings",   "descriptors",
    "inotify watches", "threads",          "GL buffers",      "GL textures",
    "GL samplers",     "GL vertex arrays", "GL framebuffers", "GL renderbuffers",
    "GL programs",     "GL shaders",       "all bytes",       "all mappings"};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
void __real_free(void *memory);

// The engine also frees what libraries allocate, so its own blocks are listed.
typedef struct Block {
    struct Block *next;
    uintptr_t key; // not the address, which would hide a leak from LeakSanitizer
    size_t size;
} Block;

enum { BUCKETS = 4093 };
static Block *buckets[BUCKETS];
static int64_t live_bytes, live_blocks;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *enter(void *memory, size_t size) {
    Block *block = memory ? __real_malloc(sizeof *block) : NULL;
    if (!block) return memory;
    uintptr_t key = ~(uintptr_t)memory;
    pthread_mutex_lock(&lock);
    *block = (Block){buckets[key % BUCKETS], key, size};
    buckets[key % BUCKETS] = block;
    live_bytes += (int64_t)size;
    live_blocks++;
    pthread_mutex_unlock(&lock);
    return memory;
}

static void strike(void *memory) {
    uintptr_t key = ~(uintptr_t)memory;
    pthread_mutex_lock(&lock);
    Block **link = &buckets[key % BUCKETS];
    while (*link && (*link)->key != key) link = &(*link)->next;
    Block *block = *link;
    if (block) {
        *link = block->next;
        live_bytes -= (int64_t)block->size;
        live_blocks--;
    }
    pthread_mutex_unlock(&lock);
    __real_free(block);
}

void *__wrap_malloc(size_t size) { return enter(__real_malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) {
    return enter(__real_calloc(count, size), count * size);
}
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return enter(__real_aligned_alloc(alignment, size), size);
}
void *__wrap_realloc(void *memory, size_t size) {
    strike(memory);
    return enter(__real_realloc(memory, size), size);
}
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
    int failure = __real_posix_memalign(memory, alignment, size);
    if (!failure) enter(*memory, size);
    return failure;
}
void __wrap_free(void *memory) {
    strike(memory);
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

static int64_t count_lines(const char *path, const char *containing) {
    FILE *file = fopen(path, "r");
    int64_t count = 0;
    for (char line[1024]; file && fgets(line, sizeof line, file);)
        count += strstr(line, containing) != NULL;
    if (file) (void)fclose(file);
    return count;
}

// With `containing`, counts the lines that have it in each entry's name plus `suffix`.
static int64_t count_entries(const char *path, const char *suffix, const char *containing) {
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int64_t count = 0;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        char file[512];
        text_format(file, sizeof file, "%s/%s%s", path, entry->d_name, suffix);
        count += containing ? count_lines(file, containing) : 1;
    }
    closedir(folder);
    return count;
}

// Mesa adds threads for its cache of shaders, such as "test:disk$1", when it is busy.
static int64_t count_threads(void) {
    return count_entries("/proc/self/task", "", NULL) -
           count_entries("/proc/self/task", "/comm", "disk$");
}

// Drivers count names up from 1, and may use a freed one again. So all that exist are below a new
// one, or not far above it.
static int64_t count_objects(GLboolean (*exists)(GLuint name), GLuint new_name) {
    int64_t count = 0;
    for (GLuint name = 1; name < new_name + 2000; name++) count += exists(name);
    return count;
}

static int64_t count_generated(void (*generate)(GLsizei, GLuint *),
                               void (*destroy)(GLsizei, const GLuint *),
                               GLboolean (*exists)(GLuint)) {
    GLuint name = 0;
    generate(1, &name);
    destroy(1, &name);
    return count_objects(exists, name);
}

Census census_take(const char *folder) {
    Census census = {{
        [HELD_FILE_MAPPINGS] = count_lines("/proc/self/maps", folder),
        [HELD_DESCRIPTORS] = count_entries("/proc/self/fd", "", NULL),
        [HELD_WATCHES] = count_entries("/proc/self/fdinfo", "", "inotify wd:"),
        [HELD_THREADS] = count_threads(),
        [HELD_BUFFERS] = count_generated(glGenBuffers, glDeleteBuffers, glIsBuffer),
        [HELD_TEXTURES] = count_generated(glGenTextures, glDeleteTextures, glIsTexture),
        [HELD_SAMPLERS] = count_generated(glGenSamplers, glDeleteSamplers, glIsSampler),
        [HELD_LAYOUTS] = count_generated(glGenVertexArrays, glDeleteVertexArrays, glIsVertexArray),
        [HELD_FRAMEBUFFERS] =
            count_generated(glGenFramebuffers, glDeleteFramebuffers, glIsFramebuffer),
        [HELD_RENDERBUFFERS] =
            count_generated(glGenRenderbuffers, glDeleteRenderbuffers, glIsRenderbuffer),
        [HELD_ALL_MAPPINGS] = count_lines("/proc/self/maps", "\n"),
    }};
    GLuint program = glCreateProgram();
    glDeleteProgram(program);
    census.held[HELD_PROGRAMS] = count_objects(glIsProgram, program);
    census.held[HELD_SHADERS] = count_objects(glIsShader, program);
    struct mallinfo2 heap = mallinfo2();
    census.held[HELD_ALL_BYTES] = (int64_t)(heap.uordblks + heap.hblkhd);
    pthread_mutex_lock(&lock);
    census.held[HELD_BYTES] = live_bytes;
    census.held[HELD_BLOCKS] = live_blocks;
    pthread_mutex_unlock(&lock);
    return census;
}
