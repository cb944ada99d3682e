#include "run/gate/code_pages.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/* Writing to a private mapping makes the kernel copy the page. */
static void copy_pages(uintptr_t start, uintptr_t end)
{
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), length = end - start / page * page;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
    char *first = (char *)(start / page * page);
    if (mprotect(first, length, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return;
    for (volatile char *byte = first; byte < first + length; byte += page)
        *byte = *byte;
    mprotect(first, length, PROT_READ | PROT_EXEC);
}

static int copy_if_it_holds(struct dl_phdr_info *object, size_t size, void *function)
{
    (void)size;
    const uintptr_t address = *(const uintptr_t *)function;
    for (int k = 0; k < object->dlpi_phnum; k++) {
        const uintptr_t start = object->dlpi_addr + object->dlpi_phdr[k].p_vaddr;
        const uintptr_t end = start + object->dlpi_phdr[k].p_memsz;
        if (object->dlpi_phdr[k].p_type == PT_LOAD && address >= start && address < end) {
            copy_pages(start, end);
            return 1;
        }
    }
    return 0;
}

void copy_code_pages(const hm_plugin *engine)
{
    static const hm_plugin *last_copied;
    uintptr_t function = (uintptr_t)engine->run;
    if (engine != last_copied)
        dl_iterate_phdr(copy_if_it_holds, &function);
    last_copied = engine;
}
