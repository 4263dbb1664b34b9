// Escapes user-supplied text for HTML, XML, Markdown and shell commands.

#ifndef BUFSMITH_REPORTS_MARKUP_H
#define BUFSMITH_REPORTS_MARKUP_H

#include "llvm/Support/JSON.h"

namespace bufsmith {

/// Returns `text` as valid UTF-8 that XML allows and that has no terminal
/// control codes. Other bytes become escapes such as `\1B`, which keep their
/// meaning in an MLIR string.
std::string makePrintable(llvm::StringRef text);

/// Quotes `text` as one printable word of a shell command.
std::string quoteShellWord(llvm::StringRef text);

/// Formats `text` as Markdown: as inline code, or as a fenced code block.
std::string formatCodeSpan(llvm::StringRef text);
std::string formatCodeBlock(llvm::StringRef language, llvm::StringRef text);

/// Renders the template `mustache` with `data`. `{{name}}` is escaped for HTML
/// and XML.
std::string fillTemplate(llvm::StringRef mustache, llvm::json::Object data);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_MARKUP_H
