// Package limbgo writes arithmetic on limbs as straight-line Go.
//
// A field's code is single-assignment and has no signed values, which is the
// form that gen/prove reads. The bounds tracked here only choose what to emit:
// the prover derives its own.
package limbgo

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

// A Source is Go text being written.
type Source struct{ bytes.Buffer }

// Line adds a line.
func (s *Source) Line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// Comment adds a blank line, and then paragraphs of comment.
func (s *Source) Comment(text string) { s.WriteString("\n" + comment(text)) }

// A File is the code of one field on words of one size. It needs no other file
// to compile.
type File struct {
	fieldspec.Field
	size int // bits in a word
	n    int // limbs in an element
	body Source
}

// NewFile starts the file for the targets whose words have 32 or 64 bits.
func NewFile(field fieldspec.Field, size int) *File {
	return &File{Field: field, size: size, n: field.Limbs(size)}
}

// Constraint returns the build constraint of the targets with a size of word.
func Constraint(size int) string {
	const narrow = "386 || arm || mips || mipsle"
	if size == 32 {
		return narrow
	}
	return "!(" + narrow + ")"
}

// Array returns the type that underlies an element.
func (f *File) Array() string { return fmt.Sprintf("[%d]uint%d", f.n, f.size) }

// Comment adds paragraphs that belong to no declaration.
func (f *File) Comment(text string) { f.body.Comment(text) }

// Declare adds a type.
func (f *File) Declare(name, definition, doc string) {
	fmt.Fprintf(&f.body, "\n%stype %s %s\n", comment(name+" "+doc), name, definition)
}

// Define adds a function whose body stores the result of compute in out.
func (f *File) Define(name, params, doc string, compute func(b *Block) []Word) {
	b := &Block{File: f}
	results := compute(b)
	fmt.Fprintf(&f.body, "\n%sfunc %s(%s) {\n%s}\n", comment(name+" "+doc), name, params, b.finish(results))
}

// Write stores the file as limbs_32bit.go or limbs_64bit.go, in the package at
// a path from the module's root.
func (f *File) Write(dir string) {
	source := fmt.Appendf(nil, "//go:build %s\n\npackage %s\n\n", Constraint(f.size), path.Base(dir))
	if strings.Contains(f.body.String(), "= bits.") {
		source = append(source, "import \"math/bits\"\n"...)
	}
	output.WriteGo(path.Join(dir, fmt.Sprintf("limbs_%dbit.go", f.size)), append(source, f.body.Bytes()...))
}

// comment wraps text as a Go comment, leaving indented paragraphs alone.
func comment(text string) string {
	var paragraphs []string
	for p := range strings.SplitSeq(text, "\n\n") {
		if strings.HasPrefix(p, "\t") {
			paragraphs = append(paragraphs, "//"+p+"\n")
			continue
		}
		done, line := "", "//"
		for w := range strings.FieldsSeq(p) {
			if len(line)+len(w) >= 78 {
				done, line = done+line+"\n", "//"
			}
			line += " " + w
		}
		paragraphs = append(paragraphs, done+line+"\n")
	}
	return strings.Join(paragraphs, "//\n")
}
