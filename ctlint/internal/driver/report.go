package driver

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
)

// An assumption is one line of the report. Its JSON form is public API.
type assumption struct {
	Kind    string `json:"kind"`
	Package string `json:"package"`
	Posn    string `json:"posn,omitempty"`
	Name    string `json:"name,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

func (a assumption) compare(b assumption) int {
	return cmp.Or(comparePosn(a.Posn, b.Posn), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

type section struct {
	kind        sink.AssumptionKind
	name, title string
	byName      bool // list each function once, above the places that rely on it
}

var sections = []section{
	{sink.Declassified, "declassify", "Declassifications", false},
	{sink.VarTime, "vartime", "Variable-time functions", false},
	{sink.Ignored, "ignore", "Accepted findings", false},
	{sink.AssumedSecret, "assume-secret", "Assumed: types of dependencies that are secret", false},
	{sink.AssumedConstant, "assume-constant", "Assumed: functions of dependencies that take constant time", false},
	{sink.PublicResult, "public-result", "Trusted: assembly functions with a result marked public", false},
	{sink.InterfaceMethod, "interface", "Trusted: every implementation of these annotated methods and func types", true},
	{sink.TableEntry, "table", "Trusted: functions handed a secret on the word of ctlint's table", true},
}

// describe makes assumptions readable outside the process that found them.
func describe(fset *token.FileSet, all []sink.Assumption) []assumption {
	var out []assumption
	for _, a := range all {
		i := slices.IndexFunc(sections, func(s section) bool { return s.kind == a.Kind })
		if i < 0 {
			panic(fmt.Sprintf("ctlint: the report has no section for assumptions of kind %d", a.Kind))
		}
		d := assumption{Kind: sections[i].name, Name: a.Name, Reason: a.Reason}
		if a.Pos.IsValid() {
			d.Posn = fset.Position(a.Pos).String()
		}
		out = append(out, d)
	}
	return out
}

// An audit is the whole report.
type audit struct {
	Packages    []string     `json:"packages"`
	Findings    int          `json:"findings"`
	Assumptions []assumption `json:"assumptions"`
}

// printReport lists what the verdict on the packages asked for rests on. That
// includes what their imports assume, outside the standard library.
func printReport(o options, packages []listed, records map[string]record) error {
	report := audit{Assumptions: []assumption{}}
	for _, p := range packages {
		r := records[p.Dir]
		if !p.DepOnly {
			report.Packages = append(report.Packages, p.ImportPath)
			report.Findings += len(r.Diagnostics)
		}
		for _, a := range r.Assumptions {
			if a.Package = p.ImportPath; !p.DepOnly || !p.Standard {
				report.Assumptions = append(report.Assumptions, a)
			}
		}
	}
	if o.json {
		return printJSON(report)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Packages checked: %d\nFindings: %d\n", len(report.Packages), report.Findings)
	for _, s := range sections {
		s.write(&text, slices.DeleteFunc(slices.Clone(report.Assumptions), func(a assumption) bool { return a.Kind != s.name }))
	}
	_, err := fmt.Print(text.String())
	return err
}

func (s section) write(text *strings.Builder, all []assumption) {
	fmt.Fprintf(text, "\n%s (%d)\n", s.title, len(all))
	if s.byName {
		slices.SortStableFunc(all, func(a, b assumption) int { return cmp.Compare(a.Name, b.Name) })
	}
	for i, a := range all {
		where := cmp.Or(relative(a.Posn), a.Package)
		if !s.byName {
			parts := slices.DeleteFunc([]string{where, a.Name, a.Reason}, func(s string) bool { return s == "" })
			fmt.Fprintf(text, "\t%s\n", strings.Join(parts, ": "))
			continue
		}
		if i == 0 || a.Name != all[i-1].Name {
			fmt.Fprintf(text, "\t%s\n", a.Name)
		}
		fmt.Fprintf(text, "\t\t%s\n", where)
	}
}
