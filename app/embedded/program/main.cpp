#include "app/embedded/tilescope_commands.h"

int main(int argc, char** argv) {
    return tilescopeMain(argc, argv);
}
