package driver

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A position is a place in a file. Its line and column are zero if unknown.
type position struct {
	file         string
	line, column int
}

var posnParts = regexp.MustCompile(`(?s)^(.*?)(?::(\d+))?(?::(\d+))?$`)

// parsePosn reads file:line:column.
func parsePosn(posn string) position {
	parts := posnParts.FindStringSubmatch(posn)
	line, _ := strconv.Atoi(parts[2])
	column, _ := strconv.Atoi(parts[3])
	return position{parts[1], line, column}
}

func comparePosn(a, b string) int {
	p, q := parsePosn(a), parsePosn(b)
	return cmp.Or(cmp.Compare(p.file, q.file), cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// sources holds the lines of the files that findings stand in.
type sources map[string][]sourceLine

type sourceLine struct {
	text     string
	code     string // the text without comments
	function string
}

// line returns the line at p. It is empty if a //line comment named a file that is not there.
func (s sources) line(p position) sourceLine {
	lines, ok := s[p.file]
	if !ok {
		if src, err := os.ReadFile(p.file); err == nil {
			lines = splitSource(p.file, src)
		}
		s[p.file] = lines
	}
	if p.line < 1 || p.line > len(lines) {
		return sourceLine{}
	}
	return lines[p.line-1]
}

// column converts Go's column, which counts bytes, to UTF-16 units, as editors count.
func (s sources) column(p position) int {
	text := s.line(p).text
	if p.column < 1 || p.column > len(text) {
		return p.column
	}
	return len(utf16.Encode([]rune(strings.TrimPrefix(text[:p.column-1], "\ufeff")))) + 1
}

var asmFunction = regexp.MustCompile(`^\s*TEXT\s+·?([^\s(:]+)`)

func splitSource(name string, src []byte) (lines []sourceLine) {
	function := ""
	for text := range strings.SplitSeq(string(src), "\n") {
		if m := asmFunction.FindStringSubmatch(text); m != nil {
			function = m[1]
		}
		code, _, _ := strings.Cut(text, "//")
		lines = append(lines, sourceLine{text, code, function})
	}
	if filepath.Ext(name) == ".go" {
		describeGo(lines, src)
	}
	return lines
}

// describeGo sets the code and function of each line of a Go file.
func describeGo(lines []sourceLine, src []byte) {
	// The parser drops CRs from comments, which would misplace their ends.
	src = bytes.ReplaceAll(src, []byte("\r"), nil)
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return
	}
	file := fset.File(syntax.FileStart)
	for _, group := range syntax.Comments {
		for _, c := range group.List {
			for i := file.Offset(c.Pos()); i < file.Offset(c.End()); i++ {
				if src[i] != '\n' {
					src[i] = ' '
				}
			}
		}
	}
	for i, code := range strings.Split(strings.TrimPrefix(string(src), "\ufeff"), "\n") {
		lines[i].code, lines[i].function = code, ""
	}
	for _, decl := range syntax.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		name, start := fn.Name.Name, fn.Pos()
		if fn.Recv.NumFields() == 1 {
			name = "(" + strings.ReplaceAll(types.ExprString(fn.Recv.List[0].Type), " ", "") + ")." + name
		}
		if fn.Doc != nil {
			start = fn.Doc.Pos()
		}
		for n := file.PositionFor(start, false).Line; n <= file.PositionFor(fn.End(), false).Line; n++ {
			lines[n-1].function = name
		}
	}
}
