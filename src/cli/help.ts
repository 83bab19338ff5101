const SERVING = `  --port N       The port on 127.0.0.1 (default 4747). The browser keeps documents for each port apart.
  --no-open      Never open a browser.`

export const HELP = {
  serve: `Usage: stet [FILE.md | DIR] [--port N] [--no-open]
       stet export IN -o OUT
       stet mcp [FILE.md] [--port N] [--no-open]
       stet relay [--port N] [--host NAME] [--data DIR] [--redis URL]

Serves the editor and opens it. With a path, it edits that Markdown file, or that folder's, in place.

${SERVING}
  -h, --help     Show help. Each command has its own, such as stet export --help.
  -v, --version  Show the version.`,

  export: `Usage: stet export IN -o OUT [options]

Converts a file without a browser. The formats follow the extensions.
  IN   .md .markdown .txt .html .docx .stet
  OUT  .md .html .docx .pdf .stet

  -o, --output OUT   The file to write. It appears whole or not at all.
  --review-copy      Put comments and pending suggestions in a PDF or Word file.

For PDF:
  --paper SIZE       a4 or letter (default: your region's)
  --margins SIZE     narrow, normal or wide
  --landscape        Turn the page.
  --contents         Add a table of contents.
  --no-page-numbers  Leave out the page numbers.

Exit codes: 0 written, 1 failed, 2 wrong arguments.`,

  mcp: `Usage: stet mcp [FILE.md] [--port N] [--no-open]

An MCP server on stdio. It offers the tools of the tab in use, and the Markdown files under the working directory.
It opens a browser only when a call needs one.

${SERVING}`,

  relay: `Usage: stet relay [--port N] [--host NAME] [--data DIR] [--redis URL]

Runs the server for sharing documents across devices.

  --port N     The port (default 4848).
  --host NAME  The address to listen on (default 127.0.0.1).
  --data DIR   The folder for shared documents (default stet-relay-data).
  --redis URL  Share documents with other relays through this Redis server.`,
}
