#include "support/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t signalled;

static void note_signal(int signal_number)
{
    (void)signal_number;
    signalled = 1;
}

static void catch_signals(unsigned flags)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)(flags | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void interrupt_catch(void)
{
    catch_signals(SA_RESETHAND);
}

void interrupt_catch_in_copy(void)
{
    catch_signals(0);
}

bool interrupted(void)
{
    return signalled;
}
