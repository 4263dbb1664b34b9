#include "tools/Commands.h"

namespace bufsmith {

ExitStatus runCorpusCommand(const StringList &arguments) {
  static constexpr std::array kCommands{
      Command{"add", "Add a finding or a program", addToCorpus},
      Command{"run", "List what got worse or better", runCorpus},
      Command{"update", "Record new allocation counts", updateCorpus},
      Command{"export", "Write a case as an upstream test", exportTestCase},
  };
  return dispatchCommand("bufsmith corpus", "Keeps the regression corpus.",
                         "run corpus", kCommands, arguments);
}

} // namespace bufsmith
