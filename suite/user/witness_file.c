#include "suite/user/witness_file.h"

#include "suite/sequence/text.h"

char *witness_file_read(const char *name, const char *text, struct witness_file *file)
{
    if (has_sequence_header(text)) {
        file->of_sequence.source = text;
        file->row = sequence_row(&file->of_sequence);
        return sequence_parse(name, text, &file->of_sequence.sequence);
    }
    char *problem = header_parse(name, text, &file->header);

    if (problem)
        return problem;
    if (file->header.test_count != 1 || file->header.open_line)
        return copy_string("a finding is followed by its witness, a kernel with one test and its "
                           "values, on lines that begin with |");
    file->of_kernel = (struct header_case){ text, &file->header, file->header.tests };
    file->row = header_row(&file->of_kernel);
    return NULL;
}

void witness_file_free(struct witness_file *file)
{
    header_free(&file->header);
}
