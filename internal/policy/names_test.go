package policy

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ports are enough builds to tell the suffixes apart.
var ports = [][]string{
	{"amd64"}, {"arm64"}, {"amd64", "purego"}, {"arm64", "purego"},
	{"386"}, {"arm"}, {"mips"}, {"mipsle"}, {"riscv64"}, {"s390x"}, {"wasm"},
}

// suffixes gives the sets of ports for which a file with each suffix may be built, as
// a digit for each port. Under purego, an architecture's file may be plain Go for it.
var suffixes = map[string][]string{
	"":      {"11111111111"},
	"amd64": {"10000000000", "10100000000"},
	"arm64": {"01000000000", "01010000000", "00010000000"},
	"386":   {"00001000000"},
	"arm":   {"00000100000"},
	"x86":   {"10001000000"},
	"neon":  {"01000100000"},
	"asm":   {"11000000000", "11001000000", "11000100000", "11001100000", "00001100000"},
	"noasm": {"00111111111", "00110111111", "00111011111", "00110011111", "01111111111", "10111111111", "10101111111", "11110111111"},
	"32bit": {"00001111000", "01011111000"}, // arm64 may keep to 32-bit products
	"64bit": {"11110000111", "10100000111"},
}

// releases gives the constraint of a file whose suffix is a version of Go.
var releases = map[string]string{"go126": "//go:build !go1.27", "go127": "//go:build go1.27"}

// misnamed holds a file's last suffix to the builds that have the file.
func misnamed(f file) (faults []string) {
	base := strings.TrimSuffix(path.Base(f.name), ".go")
	suffix := ""
	if i := strings.LastIndex(base, "_"); i >= 0 && suffixes[base[i+1:]] != nil {
		suffix = base[i+1:]
	}
	if oldWord.MatchString(base) || strings.HasSuffix(base, "_other") {
		faults = append(faults, "the name has another word for reference or noasm")
	}
	line, built := "", ""
	for _, group := range f.Comments {
		for _, c := range group.List {
			if c.Pos() < f.Package && constraint.IsGoBuild(c.Text) {
				line = c.Text
			}
		}
	}
	if want := releases[base[strings.LastIndex(base, "_")+1:]]; want != "" || strings.Contains(line, "go1.") {
		if line != want {
			faults = append(faults, fmt.Sprintf("the name does not say what %q does", line))
		}
		return faults
	}
	for _, tags := range ports {
		has := !slices.Contains([]string{"amd64", "arm64", "386", "arm"}, suffix) || suffix == tags[0]
		if expr, err := constraint.Parse(line); err == nil {
			has = has && expr.Eval(func(tag string) bool { return slices.Contains(tags, tag) })
		}
		built += map[bool]string{false: "0", true: "1"}[has]
	}
	if !slices.Contains(suffixes[suffix], built) {
		faults = append(faults, fmt.Sprintf("the name does not say what %q does", line))
	}
	return faults
}

var (
	oldWord   = regexp.MustCompile(`(?i)generic|portable`)
	oldPhrase = regexp.MustCompile(`(?i)\b(portable (code|go|function|version|path|twin|implementation|file)|generic (version|path|implementation))\b`)
)

// otherWords finds the reference under another name. "Portable" is only the tier of
// plain Go, which package backend names.
func otherWords(f file) (faults []string) {
	for node := range ast.Preorder(f.File) {
		id, ok := node.(*ast.Ident)
		if ok && (oldWord.MatchString(id.Name) && !f.in("internal/backend") || strings.HasSuffix(id.Name, "Other")) {
			faults = append(faults, id.Name+" should say reference, or name its kernel")
		}
	}
	for _, group := range f.Comments {
		if phrase := oldPhrase.FindString(strings.Join(strings.Fields(group.Text()), " ")); phrase != "" {
			faults = append(faults, fmt.Sprintf("%q should say reference, or name its kernel", phrase))
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}
