// The `// UPSTREAM: URL` lines of a corpus case, which link to its reports and
// fixes.

#ifndef BUFSMITH_TOOLS_CORPUS_UPSTREAMLINKS_H
#define BUFSMITH_TOOLS_CORPUS_UPSTREAMLINKS_H

#include "tools/CommandLine.h"

#include "llvm/Support/Error.h"

namespace bufsmith {

/// Fails unless `link` is an HTTP or HTTPS URL that needs no escaping in a
/// comment or in Markdown.
llvm::Error verifyUpstreamLink(llvm::StringRef link);

/// Returns the links in `text`. Errors give the file `name` and the line.
llvm::Expected<StringList> readUpstreamLinks(llvm::StringRef name,
                                             llvm::StringRef text);

/// Returns a comment line for each distinct link in `links`.
std::string formatUpstreamLinks(const StringList &links);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_UPSTREAMLINKS_H
