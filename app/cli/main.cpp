#include "app/cli/commands.h"

int main(int argc, char** argv) {
    return tilescope::cli::runProgram(argc, argv);
}
