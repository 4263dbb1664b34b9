#include "support/Backtrace.h"

#include "support/SymbolTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

#include <link.h>
#include <map>

using namespace llvm;

namespace bufsmith {

/// Names the functions that hold the given addresses of one object file.
static void resolveAddresses(const std::string &path,
                             std::map<uint64_t, std::string *> &names) {
  forEachSymbol(path, [&](const ELFSymbol &symbol, const char *name) {
    for (auto entry = names.lower_bound(symbol.st_value);
         entry != names.end() &&
         entry->first < symbol.st_value + symbol.st_size;
         ++entry)
      *entry->second = demangle(name);
  });
}

std::optional<LoadedObject> findLoadedObject(const void *address) {
  struct Query {
    uintptr_t address;
    std::optional<LoadedObject> result;
  } query{reinterpret_cast<uintptr_t>(address), std::nullopt};
  // dladdr1 would also scan the object's dynamic symbols for each address.
  dl_iterate_phdr(
      [](dl_phdr_info *object, size_t, void *data) {
        auto &[target, result] = *static_cast<Query *>(data);
        for (const auto &segment :
             ArrayRef(object->dlpi_phdr, object->dlpi_phnum))
          if (segment.p_type == PT_LOAD &&
              target - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
            result = LoadedObject{object->dlpi_name, object->dlpi_addr};
        return result ? 1 : 0;
      },
      &query);
  return query.result;
}

std::vector<std::string>
symbolizeObjectAddresses(ArrayRef<ObjectAddress> frames) {
  static std::map<std::pair<std::string, uint64_t>, std::string> known;
  std::map<std::string, std::map<uint64_t, std::string *>> unknown;
  // A return address may lie just past the end of its function.
  for (const auto &[path, address] : frames)
    if (auto [entry, isNew] = known.try_emplace({path, address}); isNew)
      unknown[path][address - 1] = &entry->second;
  for (auto &[path, addresses] : unknown)
    resolveAddresses(path, addresses);
  std::vector<std::string> functions;
  for (const auto &[path, address] : frames)
    functions.push_back(known[{path, address}]);
  return functions;
}

std::vector<std::string> symbolizeFrames(ArrayRef<void *> frames) {
  std::vector<ObjectAddress> addresses;
  for (void *frame : frames)
    if (std::optional<LoadedObject> object = findLoadedObject(frame))
      addresses.push_back(
          {object->path.empty() ? "/proc/self/exe" : object->path.str(),
           reinterpret_cast<uintptr_t>(frame) - object->loadBias});
  return symbolizeObjectAddresses(addresses);
}

std::vector<std::string> readStackDump(StringRef log) {
  // "4 libMLIR.so 0x1f NAME + 16", or from a symbolizer "#4 0x1f NAME
  // LOCATION".
  static const Regex frame("^ *#?[0-9]+ +([^ ]+ +)?0x[0-9a-f]+ ");
  std::vector<std::string> functions;
  for (StringRef line : split(log, '\n')) {
    SmallVector<StringRef, 2> match;
    if (!frame.match(line.take_front(200), &match))
      continue;
    line = line.drop_front(match[0].size());
    if (line.contains("OpToOpPassAdaptor::run") ||
        line.contains("mlir::splitAndProcessBuffer"))
      break;
    // Only a C++ name is needed, and it ends with its parameters.
    if (line.ends_with(")"))
      line = line.take_front(line.rfind('('));
    functions.push_back(line.take_front(line.rfind(')') + 1).str());
  }
  return functions;
}

/// Drops the return type, template arguments and parameters.
static std::string shortenFunctionName(StringRef function) {
  std::string name;
  int depth = 0;
  while (!function.empty()) {
    if (function.consume_front("(anonymous namespace)::") ||
        function.consume_front(" const"))
      continue;
    char letter = function.front();
    function = function.drop_front();
    if (letter == '<' || letter == '(' || letter == '{')
      ++depth;
    else if (letter == '>' || letter == ')' || letter == '}')
      depth = std::max(depth - 1, 0);
    else if (depth == 0 && letter == ' ')
      name.clear();
    else if (depth == 0)
      name += letter;
  }
  // A lambda counts as the function around it.
  return name.substr(0, std::min(name.find("::$_"), name.find("::'lambda")));
}

static bool isPlumbing(StringRef function, StringRef name) {
  static constexpr std::array kPrefixes{
      "bufsmith::", "std::", "llvm::", "_", "mlir::detail::", "mlir::Pass"};
  // C functions, such as abort, have no parameter list in their symbol.
  return name.empty() || !function.contains('(') ||
         name.contains("InterfaceTraits") ||
         any_of(kPrefixes,
                [&](StringRef prefix) { return name.starts_with(prefix); });
}

std::vector<std::string> selectRelevantFrames(ArrayRef<std::string> functions) {
  std::vector<std::string> names;
  for (const std::string &function : functions)
    if (std::string name = shortenFunctionName(function);
        !isPlumbing(function, name))
      names.push_back(std::move(name));
  return names;
}

} // namespace bufsmith
