package edit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	inner = "package inner\n\ntype Key struct{}\n\nfunc Sign(k *Key, a, b []byte) error { return nil }\n\nfunc Other() {}\n"
	outer = "package outer\n\nimport \"inner\"\n\nfunc (o *T) Use(k *inner.Key, m []byte) error {\n\treturn inner.Sign(k, m, m)\n}\n"
)

var edits = Set{
	Imports: []Import{{Of: "inner", In: []string{"outer"}, Ours: "glue/a", Uses: []string{"type Key", "func Sign(*Key, []byte, []byte) error"}}},
	Funcs:   []Func{{In: "outer", Signature: "func (*T) Use(*inner.Key, []byte) error", Ours: "glue/b", Do: "return ours.Use($0, $2)"}},
}

// apply edits the two packages after one replacement in them.
func apply(t *testing.T, old, new string) (string, error) {
	root := t.TempDir()
	for name, text := range map[string]string{"inner": inner, "outer": outer} {
		os.Mkdir(filepath.Join(root, name), 0o777)
		os.WriteFile(filepath.Join(root, name, "a.go"), []byte(strings.ReplaceAll(text, old, new)), 0o666)
	}
	changed, err := edits.Apply(Tree{Dir: func(pkg string) string { return filepath.Join(root, pkg) }, Read: os.ReadFile})
	return string(changed[filepath.Join(root, "outer", "a.go")]), err
}

func TestEditsKeepTheirLines(t *testing.T) {
	const want = `package outer; import ctgo_b "glue/b"

import inner "glue/a"

func (o *T) Use(k *inner.Key, text []byte) error { return ctgo_b.Use(o, text);
	return inner.Sign(k, m, m)
}
`
	if got, err := apply(t, "m []byte", "text []byte"); got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestUnexpectedSourceIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"a, b []byte", "a []byte, b string", `inner has "func Sign(*Key, []byte, string) error", want`},
		{"inner.Sign(k, m, m)", "inner.Other()", `"func Other()", which is used`},
		{`import "inner"`, `import inner "moved"`, "outer does not import inner"},
		{"m []byte", "m string", `outer has "func (*T) Use(*inner.Key, string) error", want`},
		{") Use(", ") Renamed(", "outer has no"},
		{" {\n\treturn inner.Sign(k, m, m)\n}", "", "in assembly"},
	} {
		if _, err := apply(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %q for %q: got %v, want one line with %q", c[1], c[0], err, c[2])
		}
	}
}
