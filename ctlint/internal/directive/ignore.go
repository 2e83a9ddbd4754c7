package directive

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// An Ignore is a //ct:ignore.
type Ignore struct {
	Pos    token.Pos
	Rule   finding.Rule
	Reason string
	Used   bool // it accepts a finding, here or in an importer
}

// ignorable lists the rules that an Ignore can name.
var ignorable = []finding.Rule{finding.Branch, finding.Index, finding.Arith, finding.Compare, finding.Call, finding.Public, finding.Asm}

// A place is a line of a file, whatever //line comments say.
type place struct {
	file string
	line int
}

func (x *Index) place(pos token.Pos) place {
	at := x.pass.Fset.PositionFor(pos, false)
	return place{at.Filename, at.Line}
}

// IgnoresAt returns the directives that cover the line of pos.
func (x *Index) IgnoresAt(pos token.Pos) []*Ignore { return x.ignored[x.place(pos)] }

// Ignored returns the directive that accepts a finding of the rule at pos, or nil.
func (x *Index) Ignored(pos token.Pos, rule finding.Rule) *Ignore {
	for _, ig := range x.IgnoresAt(pos) {
		if ig.Rule == rule {
			return ig
		}
	}
	return nil
}

// Filter removes the findings that are accepted, and adds one for each
// //ct:ignore that does nothing.
func (x *Index) Filter(findings []finding.Finding) []finding.Finding {
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
		if f.Fault != "" {
			return false
		}
		ig := x.Ignored(f.Pos, f.Cause.Rule())
		if ig != nil {
			ig.Used = true
		}
		return ig != nil
	})
	for _, ig := range x.Ignores {
		if !ig.Used {
			findings = append(findings, finding.Finding{Pos: ig.Pos, Fault: "//ct:ignore covers no " + string(ig.Rule) + " finding"})
		}
	}
	return findings
}

func (r *reader) ignore(c *ast.Comment, d *comment) {
	ig := &Ignore{Pos: c.Pos(), Rule: finding.Rule(d.names[0]), Reason: d.reason}
	at := place{r.place(c.Pos()).file, r.coveredLine(c)}
	r.Ignores = append(r.Ignores, ig)
	r.ignored[at] = append(r.ignored[at], ig)
}

// assembly reads the directives in a .s file, where only //ct:ignore has a meaning.
func (r *reader) assembly(name string) {
	text, err := r.pass.ReadFile(name)
	if err != nil || !bytes.Contains(text, []byte("ct:")) {
		return // package asm reports a file that cannot be read
	}
	file := r.pass.Fset.AddFile(name, -1, len(text))
	file.SetLinesForContent(text)
	offset := 0
	for line := range strings.Lines(string(text)) {
		if i := strings.Index(line, "//"); i >= 0 {
			c := &ast.Comment{Slash: file.Pos(offset + i), Text: strings.TrimSpace(line[i:])}
			switch d, err := parse(c.Text); {
			case err != nil:
				r.fault(c, "%v", err)
			case d == nil:
			case d.verb == ignore:
				r.ignore(c, d)
			default:
				r.fault(c, "//ct:%s belongs in a Go file", d.verb)
			}
		}
		offset += len(line)
	}
}
