#include "suite/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *try_read_file(const char *path, size_t limit, struct text *text)
{
    char block[1 << 14], *problem = NULL;
    FILE *file = fopen(path, "rbe");

    *text = (struct text){ 0 };
    if (!file)
        return format_string("cannot read %s: %s", path, strerror(errno));
    text_add(text, "");
    for (size_t length; !problem && (length = fread(block, 1, sizeof block, file)) > 0;) {
        if (text->length + length > limit)
            problem =
                format_string("%s is larger than the limit of %zu MiB", path, limit / MEBIBYTE);
        text_add_bytes(text, block, length);
    }
    if (!problem && ferror(file))
        problem = format_string("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (problem)
        text_free(text);
    return problem;
}

struct text read_file(const char *path, size_t limit)
{
    struct text text;
    char *problem = try_read_file(path, limit, &text);

    if (problem)
        fatal("%s", problem);
    return text;
}

char *read_text_file(const char *path, size_t limit)
{
    struct text text = read_file(path, limit);

    if (strlen(text_string(&text)) != text.length)
        fatal("%s holds NUL bytes: if it is UTF-16, save it as UTF-8", path);
    return text_take(&text);
}

bool claim_file(FILE *file)
{
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void flush_file(FILE *file, const char *path)
{
    if (fflush(file) != 0 || ferror(file))
        fatal("cannot write %s: %s", path, strerror(errno));
}

void close_file(FILE *file, const char *path)
{
    flush_file(file, path);
    if (fclose(file) != 0)
        fatal("cannot write %s: %s", path, strerror(errno));
}

void write_file(const char *directory, const char *name, const void *bytes, size_t length)
{
    char *path AUTO_FREE = format_string("%s/%s", directory, name);
    FILE *file = fopen(path, "wbe");

    if (!file)
        fatal("cannot write %s: %s", path, strerror(errno));
    fwrite(bytes, 1, length, file);
    close_file(file, path);
}

void replace_file(const char *directory, const char *name, const char *text)
{
    char *draft AUTO_FREE = format_string(".%s.%d", name, (int)getpid());
    char *from AUTO_FREE = format_string("%s/%s", directory, draft),
               *to AUTO_FREE = format_string("%s/%s", directory, name);
    FILE *file = fopen(from, "wbe");
    bool written = file && fputs(text, file) >= 0;

    if (!file || fclose(file) != 0 || !written || rename(from, to) != 0) {
        int error = errno;
        remove(from);
        fatal("cannot write %s: %s", to, strerror(error));
    }
}

void refuse_to_overwrite(const char *directory, const char *name)
{
    char *path AUTO_FREE = format_string("%s/%s", directory, name);
    struct stat status;

    if (lstat(path, &status) == 0)
        fatal("%s is there already; name another directory with --out, or remove it", path);
}

char *rereadable_path(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0 || !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return copy_string(path);
    const char *directory = make_temporary_directory();
    struct text bytes AUTO(text_free) = read_file(path, SIZE_MAX);
    write_file(directory, base_name(path), bytes.data, bytes.length);
    return format_string("%s/%s", directory, base_name(path));
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

char *path_beside(const char *file, const char *name)
{
    return format_string("%.*s%s", *name == '/' ? 0 : (int)(base_name(file) - file), file, name);
}

char *unused_path(const char *directory, const char *name)
{
    char *path = format_string("%s/%s", directory, name);
    struct stat status;

    for (unsigned number = 2; lstat(path, &status) == 0; number++) {
        free(path);
        path = format_string("%s/%s.%u", directory, name, number);
    }
    return path;
}

static void visit_from(const char *directory, size_t top_length,
                       void (*visit)(const char *path, const char *name, void *data), void *data)
{
    DIR *entries = opendir(directory);

    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char *path AUTO_FREE = format_string("%s/%s", directory, entry->d_name);
        struct stat status;
        const bool is_inside = strcmp(entry->d_name, ".") != 0 &&
                               strcmp(entry->d_name, "..") != 0 && lstat(path, &status) == 0;

        if (is_inside && S_ISREG(status.st_mode))
            visit(path, path + top_length + 1, data);
        else if (is_inside && S_ISDIR(status.st_mode))
            visit_from(path, top_length, visit, data);
    }
    if (entries)
        closedir(entries);
}

void visit_files(const char *directory,
                 void (*visit)(const char *path, const char *name, void *data), void *data)
{
    visit_from(directory, strlen(directory), visit, data);
}

void make_directory(const char *path)
{
    char *partial AUTO_FREE = format_string("%s/", path);
    struct stat status;

    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            fatal("cannot create the directory %s: %s", path, strerror(errno));
        *slash = '/';
    }
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        fatal("cannot write in '%s': it is not a directory", path);
    if (access(path, W_OK) != 0)
        fatal("cannot write in %s: %s", path, strerror(errno));
}

static pthread_mutex_t temporaries_lock = PTHREAD_MUTEX_INITIALIZER;
static char **temporaries;
static size_t temporary_count;

const char *make_temporary_directory(void)
{
    const char *parent = getenv("TMPDIR");
    char *path = format_string("%s/clcheck-XXXXXX", parent && *parent ? parent : "/tmp");

    if (!mkdtemp(path))
        fatal("cannot create the directory %s: %s", path, strerror(errno));
    pthread_mutex_lock(&temporaries_lock);
    APPEND(temporaries, temporary_count, path);
    before_fatal(remove_temporary_directories);
    pthread_mutex_unlock(&temporaries_lock);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_temporary_directory(const char *path)
{
    pthread_mutex_lock(&temporaries_lock);
    for (size_t i = temporary_count; i-- > 0;) {
        if (!path || temporaries[i] == path) {
            nftw(temporaries[i], remove_entry, 16, FTW_DEPTH | FTW_PHYS);
            free(temporaries[i]);
            temporaries[i] = temporaries[--temporary_count];
            if (path)
                break;
        }
    }
    pthread_mutex_unlock(&temporaries_lock);
}

void remove_temporary_directories(void)
{
    remove_temporary_directory(NULL);
}

void forget_temporary_directories(void)
{
    temporary_count = 0;
}

char *absolute_path(const char *path)
{
    if (*path == '/')
        return copy_string(path);
    char *here AUTO_FREE = getcwd(NULL, 0);
    if (!here)
        fatal("cannot find the working directory: %s", strerror(errno));
    return format_string("%s/%s", here, path);
}

int open_directory(const char *path)
{
    int directory = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);

    if (directory < 0)
        fatal("cannot open the directory %s: %s", path, strerror(errno));
    return directory;
}

void enter_directory(int directory)
{
    if (fchdir(directory) != 0)
        fatal("cannot change the working directory: %s", strerror(errno));
}
