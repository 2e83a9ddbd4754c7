// Package baseline reads and writes the list of findings that a project has
// accepted for now. Each is a line:
//
//	auth/token.go [compare] (*Server).check: if token == s.token {
//
// It holds no line number and no message, so it outlasts edits elsewhere in the
// file and changes to ctlint's wording.
package baseline

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// An Entry accepts one finding.
type Entry struct {
	File string // with forward slashes
	Rule finding.Rule
	Func string // empty outside a function
	Code string // the finding's line
}

// Key returns what two entries share if they are for the same finding. Spacing
// does not count, since gofmt changes it.
func (e Entry) Key() Entry {
	e.Code = strings.Join(strings.Fields(e.Code), "")
	return e
}

func (e Entry) String() string {
	file := strconv.Quote(e.File)
	if file == `"`+e.File+`"` && !strings.ContainsAny(e.File, " #") {
		file = e.File
	}
	return strings.Join(append([]string{file, "[" + string(e.Rule) + "]", e.Func + ":"}, strings.Fields(e.Code)...), " ")
}

const header = `# Findings that ctlint accepts for now, one on each line: file [rule] function: code
# ctlint -baseline FILE -update-baseline rewrites this file.
`

// Format returns the text of a baseline, which does not depend on the order of entries.
func Format(entries []Entry) []byte {
	var lines []string
	for _, e := range entries {
		lines = append(lines, e.String()+"\n")
	}
	slices.Sort(lines)
	return []byte(header + strings.Join(lines, ""))
}

var (
	entry    = regexp.MustCompile(`^("(?:[^"\\]|\\.)*"|[^"\s]\S*)\s+\[(\w+)\]\s+([^\s:]*):\s*(.*)$`)
	conflict = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
)

// Parse reads the text of the named baseline.
func Parse(name string, data []byte) ([]Entry, error) {
	var entries []Entry
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' && !strings.Contains(line, "\r") {
			continue
		}
		e, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func parseEntry(line string) (e Entry, err error) {
	m := entry.FindStringSubmatch(line)
	switch {
	case !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\r"):
		return e, fmt.Errorf("a baseline must be UTF-8 text, with lines that end in LF or CRLF")
	case conflict.MatchString(line):
		return e, fmt.Errorf("the baseline has an unresolved merge conflict")
	case m == nil:
		return e, fmt.Errorf("%.60q is not a baseline entry, which reads \"file [rule] function: code\"", line)
	case finding.Rules[finding.Rule(m[2])] == "":
		return e, fmt.Errorf("no rule is named %q", m[2])
	}
	e = Entry{m[1], finding.Rule(m[2]), m[3], m[4]}
	if e.File[0] == '"' {
		if e.File, err = strconv.Unquote(e.File); err != nil {
			return e, fmt.Errorf("the file name %s is badly quoted", m[1])
		}
	}
	return e, nil
}
