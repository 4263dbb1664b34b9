#include "tools/corpus/UpstreamLinks.h"

#include "reports/Markup.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace bufsmith {

constexpr StringLiteral kUpstreamPrefix = "// UPSTREAM:";

Error verifyUpstreamLink(StringRef link) {
  // The characters that RFC 3986 allows.
  static const Regex syntax("^https?://[][A-Za-z0-9._~:/?#@!$&'()*+,;=%-]+$");
  if (syntax.match(link))
    return Error::success();
  return createStringError("expected an http or https URL, not '" +
                           makePrintable(link) + "'");
}

Expected<StringList> readUpstreamLinks(StringRef name, StringRef text) {
  StringList links;
  int lineNumber = 0;
  for (StringRef line : split(text, '\n')) {
    ++lineNumber;
    line = line.trim();
    if (!line.consume_front(kUpstreamPrefix))
      continue;
    if (Error error = verifyUpstreamLink(links.emplace_back(line.ltrim())))
      return createStringError(formatv("{0}:{1}: {2}", name, lineNumber,
                                       toString(std::move(error))));
  }
  return links;
}

std::string formatUpstreamLinks(const StringList &links) {
  std::string text;
  for (StringRef link : SetVector<StringRef>(from_range, links))
    text += (kUpstreamPrefix + " " + link + "\n").str();
  return text;
}

} // namespace bufsmith
