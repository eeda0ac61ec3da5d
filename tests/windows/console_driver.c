// Does to a player what no key can: it shrinks the console's window, and then sends an interrupt. Its
// argument is the player's command line. It ends by printing the exit status, and whether the console's modes
// were restored.
#include "game_of_life.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <string.h>
#include <windows.h>

static uint64_t console_modes(void) {
    DWORD input = 0;
    DWORD output = 0;
    GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &input);
    GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &output);
    return (uint64_t)input << 32 | output;
}

static void await_text(const char *text, HANDLE player) {
    char shown[1 << 16] = "";
    while (strstr(shown, text) == NULL && WaitForSingleObject(player, 20) == WAIT_TIMEOUT) {
        DWORD count = 0;
        ReadConsoleOutputCharacterA(GetStdHandle(STD_OUTPUT_HANDLE), shown, sizeof shown - 1, (COORD){0},
                                    &count);
        shown[count] = '\0';
    }
}

static BOOL WINAPI ignore_signal(DWORD kind) { return kind == CTRL_C_EVENT; }

int main(int argc, char **argv) {
    uint64_t before = console_modes();
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION player = {0};
    bool runs = argc == 2 && CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &player);
    if (runs) {
        DWORD status = 0;
        await_text("Generation", player.hProcess);
        bool were_changed = console_modes() != before;
        SetConsoleWindowInfo(GetStdHandle(STD_OUTPUT_HANDLE), TRUE, &(SMALL_RECT){0, 0, 69, 11});
        await_text("f fits", player.hProcess);
        SetConsoleCtrlHandler(ignore_signal, TRUE);
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
        WaitForSingleObject(player.hProcess, INFINITE);
        GetExitCodeProcess(player.hProcess, &status);
        printf("\nstatus=%d,restored=%d\n", (int)status, were_changed && console_modes() == before);
    }
    return !runs;
}

#endif
