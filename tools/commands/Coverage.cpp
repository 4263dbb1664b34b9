#include "reports/store/CampaignDirectory.h"
#include "tools/Commands.h"
#include "tools/Session.h"

#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace bufsmith {

namespace {

struct CoverageRow {
  StringRef library;
  StringRef file;
  std::string function;
  BlockCount blocks;
};

void printJSON(ArrayRef<CoverageRow> rows) {
  for (const CoverageRow &row : rows)
    outs() << json::Value(json::Object{{"library", row.library},
                                       {"file", row.file},
                                       {"function", toValidUTF8(row.function)},
                                       {"hit", row.blocks.hit},
                                       {"total", row.blocks.total}})
           << '\n';
}

void printTables(ArrayRef<CoverageRow> rows) {
  std::map<StringRef, BlockCount> libraries;
  std::map<std::pair<StringRef, StringRef>, BlockCount> files;
  for (const CoverageRow &row : rows)
    for (BlockCount *sum :
         {&libraries[row.library], &files[{row.library, row.file}]}) {
      sum->hit += row.blocks.hit;
      sum->total += row.blocks.total;
    }

  const CoverageRow *previousRow = nullptr;
  for (const CoverageRow &row : rows) {
    if (row.blocks.hit == row.blocks.total)
      continue;
    if (!previousRow || previousRow->library != row.library ||
        previousRow->file != row.file)
      outs() << formatv("{0}{1} in {2}\n  unreached  blocks  function\n",
                        previousRow ? "\n" : "", row.file, row.library);
    outs() << formatv("{0,11}{1,8}  {2}\n", row.blocks.total - row.blocks.hit,
                      row.blocks.total, row.function);
    previousRow = &row;
  }

  auto printTotals = [](const std::string &name, BlockCount blocks) {
    outs() << formatv(
        "{0,-46}{1,8}{2,8}{3,8:P1}\n", name, blocks.hit, blocks.total,
        static_cast<double>(blocks.hit) /
            static_cast<double>(std::max<int64_t>(blocks.total, 1)));
  };
  outs() << formatv("\n{0,-46}{1,8}{2,8}\n", "library and file", "reached",
                    "blocks");
  for (auto [library, blocks] : libraries) {
    printTotals(library.str(), blocks);
    for (auto [libraryAndFile, fileBlocks] : files)
      if (libraryAndFile.first == library)
        printTotals("  " + libraryAndFile.second.str(), fileBlocks);
  }
}

} // namespace

ExitStatus runCoverageCommand(const StringList &arguments) {
  CommandLine commandLine(
      "coverage [DIR] [OPTIONS]",
      "Lists, by function, the bufferization code that a campaign "
      "never reached, and then the share reached of each library.",
      "coverage campaign");
  StringList paths;
  bool asJSON = false;
  commandLine.addOperands(paths, 0, 1);
  commandLine.addFlag("json", asJSON,
                      "Print one line of JSON for each function");
  if (std::optional<ExitStatus> status = commandLine.parse(arguments))
    return *status;
  Expected<CampaignDirectory> directory =
      CampaignDirectory::open(paths.empty() ? kDefaultCampaign : paths.front());
  Expected<CoverageRecord> record =
      directory ? directory->readCoverage() : directory.takeError();
  if (!record)
    return reportError(record.takeError());
  if (record->functions.empty()) {
    reportError(directory->path + ": no blocks were measured; that takes a "
                                  "campaign on the linked MLIR");
    return kInconclusive;
  }

  std::vector<CoverageRow> rows;
  for (const auto &[key, blocks] : record->functions) {
    auto [library, rest] = StringRef(key).split(' ');
    auto [file, symbol] = rest.split(' ');
    rows.emplace_back(CoverageRow{library, file, demangle(symbol)})
        .blocks.add(blocks);
  }
  std::ranges::sort(rows, {}, [](const CoverageRow &row) {
    return std::tuple(row.library, row.file, row.blocks.hit - row.blocks.total,
                      StringRef(row.function));
  });
  asJSON ? printJSON(rows) : printTables(rows);
  return kDone;
}

} // namespace bufsmith
