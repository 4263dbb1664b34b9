#include "reports/Markup.h"

#include "support/Strings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Mustache.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace bufsmith {

/// Returns `text` with each byte that is not part of a printable character
/// replaced by `prefix` and two hexadecimal digits.
static std::string escapeBytes(StringRef text, StringRef prefix) {
  std::string result;
  while (!text.empty()) {
    const UTF8 *next = text.bytes_begin();
    UTF32 codePoint = 0;
    bool isPrintable = convertUTF8Sequence(&next, text.bytes_end(), &codePoint,
                                           strictConversion) == conversionOK &&
                       (codePoint == '\n' || codePoint == '\t' ||
                        sys::unicode::isPrintable(static_cast<int>(codePoint)));
    StringRef bytes =
        text.take_front(isPrintable ? next - text.bytes_begin() : 1);
    result += isPrintable ? bytes.str() : prefix.str() + toHex(bytes);
    text = text.drop_front(bytes.size());
  }
  return result;
}

std::string makePrintable(StringRef text) { return escapeBytes(text, "\\"); }

std::string quoteShellWord(StringRef text) {
  if (!text.empty() && all_of(text, [](char character) {
        return isAlnum(character) || StringRef("+,-./:=_").contains(character);
      }))
    return text.str();
  if (makePrintable(text) == text && !text.contains('\n'))
    return "'" + replaceAll(text, "'", "'\\''") + "'";
  std::string quoted = replaceAll(replaceAll(text, "\\", "\\\\"), "'", "\\'");
  return "$'" + escapeBytes(replaceAll(quoted, "\n", "\\n"), "\\x") + "'";
}

/// Returns at least `minLength` backticks, and more than `text` has in a row.
static std::string getCodeFence(StringRef text, size_t minLength) {
  std::string fence(minLength, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

std::string formatCodeSpan(StringRef text) {
  std::string fence = getCodeFence(text, 1);
  std::string padding = text.contains('`') || text.empty() ? " " : "";
  return fence + padding + makePrintable(replaceAll(text, "\n", " ")) +
         padding + fence;
}

std::string formatCodeBlock(StringRef language, StringRef text) {
  std::string fence = getCodeFence(text, 3);
  return join_items("\n", fence + language.str(),
                    makePrintable(text.rtrim('\n')), fence);
}

std::string fillTemplate(StringRef mustache, json::Object data) {
  BumpPtrAllocator arena;
  StringSaver saver(arena);
  mustache::MustacheContext context(arena, saver);
  std::string text;
  raw_string_ostream os(text);
  mustache::Template(mustache, context).render(std::move(data), os);
  return text;
}

} // namespace bufsmith
