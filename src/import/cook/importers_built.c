// A build without the importers leaves out this folder, and has import/left_out.c instead.
#include "import/importers_built.h"

bool importers_are_built(DioError *error) {
    (void)error;
    return true;
}
