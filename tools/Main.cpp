#include "tools/BufsmithMain.h"

int main(int argc, char **argv) {
  return bufsmith::bufsmithMain(argc, argv, bufsmith::Extension());
}
