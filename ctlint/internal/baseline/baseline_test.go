package baseline

import (
	"slices"
	"strings"
	"testing"
)

var sample = []Entry{
	{"#odd dir/\"a\".go", "branch", "", "var x = y && z"},
	{"a.go", "index", "(*T).f", `return t[k] + m["a: b"]`},
	{"a.go", "index", "(*T).f", `return t[k] + m["a: b"]`},
	{"é.y", "call", "g", ""},
}

func TestSavedForms(t *testing.T) {
	reversed := slices.Clone(sample)
	slices.Reverse(reversed)
	text := string(Format(reversed))
	for name, saved := range map[string]string{
		"as written":       text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":              "\ufeff" + text,
		"no final newline": strings.TrimSpace(text),
		"spaced out":       strings.ReplaceAll(text, "\n", " \n\n\t"),
	} {
		if got, err := Parse("b", []byte(saved)); err != nil || !slices.Equal(got, sample) {
			t.Errorf("%s: read %q, %v", name, got, err)
		}
	}
}

func TestDamage(t *testing.T) {
	for text, want := range map[string]string{
		"#\n<<<<<<< HEAD\n":      "b:2: the baseline has an unresolved merge conflict",
		"a.go [ind":              `b:1: "a.go [ind" is not a baseline entry`,
		"a.go [indx] f: x":       `b:1: no rule is named "indx"`,
		`"a\q.go" [index] f: x`:  "badly quoted",
		"\xff\xfe#\x00\n\x00":    "must be UTF-8",
		"# a\ra.go [index] f: x": "LF or CRLF",
	} {
		if _, err := Parse("b", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Format(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := Parse("b", data)
		if err != nil {
			return
		}
		again, err := Parse("b", Format(entries))
		if err != nil || string(Format(again)) != string(Format(entries)) {
			t.Errorf("%q reads back as %q, %v", entries, again, err)
		}
	})
}
