#include "maps/text/json.h"

/* Watches the text on its way to Jansson, whose own limit on nesting is far above ours. */
struct nesting_watch {
    struct input *input;
    size_t line;
    int depth;
    bool in_string, escaped;
};

static size_t read_and_watch(void *buffer, size_t size, void *context)
{
    struct nesting_watch *watch = context;
    const char *text = buffer;
    size = watch->depth > MAX_NESTING ? 0 : input_read(watch->input, buffer, size);
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        watch->line += c == '\n';
        if (watch->in_string) {
            watch->in_string = watch->escaped || c != '"';
            watch->escaped = !watch->escaped && c == '\\';
            continue;
        }
        watch->in_string = c == '"';
        watch->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (watch->depth > MAX_NESTING)
            return 0;
    }
    return size;
}

json_t *input_json(struct input *input, const char *if_too_large, struct error *error)
{
    struct span head = input_peek(input, INPUT_BLOCK);
    bool is_empty = head.length < INPUT_BLOCK && span_trim(head).length == 0;
    bool is_fenced = span_starts(span_trim(head), "```");
    struct nesting_watch watch = {.input = input, .line = 1};
    json_error_t problem;
    json_t *root = json_load_callback(read_and_watch, &watch, JSON_REJECT_DUPLICATES, &problem);
    if (root && watch.depth <= MAX_NESTING && !input->failed)
        return root;
    json_decref(root);
    input->line = watch.line;
    if (!check_nesting(watch.depth, error))
        return NULL;
    input->line = problem.line > 0 && !is_empty ? (size_t)problem.line : 0;
    input->out_of_memory |=
        !problem.text[0] || json_error_code(&problem) == json_error_out_of_memory;
    if (is_empty)
        error_set(error, "the file is empty");
    else if (is_fenced)
        error_set(error, "this is inside a Markdown fence; delete the lines of ```");
    else if (input->out_of_memory)
        error_set(error, "out of memory; %s", if_too_large);
    else if (json_error_code(&problem) == json_error_premature_end_of_input)
        error_set(error, "not valid JSON: the file is cut off");
    else
        error_set(error, "not valid JSON: %s", problem.text);
    return NULL;
}
