package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twice = `package p

type T struct{}

//ct:secret k
func (*T) F(k byte, t *[256]byte) (r byte) {
	r += t[k]
	r += t[k]
	return r / k
}
`

func TestBaseline(t *testing.T) {
	m := newModule(t, map[string]string{"p/p.go": twice, "q/q.go": leaky("q"), "r/r_arm64.go": leaky("r"), "r/r.go": "package r\n"}).with("GOARCH=amd64")
	check := func(args ...string) outcome { return m.standalone(append([]string{"-baseline=b"}, args...)...) }
	holds := func(want string) {
		t.Helper()
		if got := strings.SplitN(m.read("b"), "\n", 3)[2]; got != want {
			t.Fatalf("the baseline is\n%swant\n%s", got, want)
		}
	}
	const (
		arith = "p/p.go [arith] (*T).F: return r / k\n"
		index = "p/p.go [index] (*T).F: r += t[k]\n"
		leak  = " [index] Leak: func Leak(k byte, t *[256]byte) byte { return t[k] }\n"
	)
	check("./...").fails("there is no baseline b")
	check("-update-baseline", "./...").finds()
	holds(arith + index + index + "q/q.go" + leak)

	// Moved lines, new comments, other spacing and line ends change nothing.
	edited := strings.NewReplacer("type T", "// T is new.\n\ntype T", "r / k", "r/k /* old\n*/ // slow").Replace(twice)
	m.write("p/p.go", "\ufeff"+strings.ReplaceAll(edited, "\n", "\r\n"))
	m.write("b", "\ufeff"+strings.ReplaceAll(m.read("b"), "\n", "\r\n"))
	if o := check("./..."); o.status != statusClean || o.stderr != "" {
		t.Errorf("status %d with %s", o.status, o.stderr)
	}
	(&module{t, filepath.Join(m.dir, "p"), m.tool, m.env}).standalone("-baseline=../b", ".").finds()

	m.write("p/p.go", strings.Replace(twice, "\treturn", "\tr += t[k]\n\treturn", 1))
	check("./...").finds("p/p.go:9 index")
	m.write("p/p.go", strings.Replace(twice, ") F(", ") G(", 1))
	check("./...").finds("p/p.go:7 index", "p/p.go:8 index", "p/p.go:9 arith")

	// An update keeps what it did not look for.
	m.write("p/p.go", strings.Replace(twice, "\tr += t[k]\n", "", 1))
	if o := check("./..."); o.status != statusClean || !strings.Contains(o.stderr, "1 no longer found") {
		t.Errorf("status %d with %s", o.status, o.stderr)
	}
	m.with("GOARCH=arm64").standalone("-baseline=b", "-update-baseline", "./r").finds()
	check("-update-baseline", "-rules=index", "./p", "./r").finds()
	holds(arith + index + "q/q.go" + leak + "r/r_arm64.go" + leak)
	if err := os.RemoveAll(filepath.Join(m.dir, "q")); err != nil {
		t.Fatal(err)
	}
	check("-update-baseline", "./...").finds()
	holds(arith + index + "r/r_arm64.go" + leak)

	m.write("p/bad.go", "package p\n\nvar X int = \"\"\n")
	check("-update-baseline", "./...").fails("b is unchanged")
	holds(arith + index + "r/r_arm64.go" + leak)
	m.standalone("-baseline=go.mod", "-update-baseline", "./r").fails("go.mod:1: ")
}

func TestFilters(t *testing.T) {
	m := newModule(t, map[string]string{"p/p.go": twice, "q/q.go": leaky("q")})
	m.standalone("-rules=arith,call", "./...").finds("p/p.go:9 arith")
	m.standalone("-exclude-rules=index", "-exclude-paths=p.go", "./...").finds()
	m.standalone("-paths=./q/...", "./...").finds("q/q.go:4 index")
	m.standalone("-rules=indx", "./...").fails(`no rule is named "indx"`)
	m.standalone("-paths=q,typo", "./...").fails(`"typo" matches no file`)
	m.standalone("-paths=[", "./...").fails("is not a pattern")
	m.standalone("-fix", "-paths=q", "./...").fails("no baseline or filter")
}

func TestPatterns(t *testing.T) {
	file, err := filepath.Abs("a/gen/x.pb.go")
	if err != nil {
		t.Fatal(err)
	}
	for want, texts := range map[bool][]string{
		true:  {".", "./...", "a", "gen", "gen/", "*.pb.go", "a/gen", "./a/", "a/...", "a/*/x.*", "**/gen/**", "a/**/gen", filepath.Dir(file)},
		false: {"..", "./gen", "ge", "gen/x.pb.go", "a/*.go", "a/gen/x.pb.go/y", filepath.Dir(file) + "x"},
	} {
		for _, text := range texts {
			var l patternList
			if err := l.add(text); err != nil || l[0].matches(file) != want {
				t.Errorf("%q: error %v, or its match is not %v", text, err, want)
			}
		}
	}
}

func TestBrokenPackageHidesNothing(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"syntax":  {"bad/a.go": "package bad\n\nfunc {\n"},
		"types":   {"bad/a.go": "package bad\n\nvar X int = \"\"\n", "user/a.go": "package user\n\nimport _ \"example.com/m/bad\"\n"},
		"imports": {"bad/a.go": "package bad\n\nimport _ \"example.com/m/absent\"\n"},
		"tests":   {"bad/a_test.go": "package bad\n\nimport _ \"example.com/m/absent\"\n"},
	} {
		t.Run(name, func(t *testing.T) {
			files["p/p.go"] = leaky("p")
			m := newModule(t, files)
			for _, flag := range []string{"-compiled=false", "-compiled"} {
				o := m.standalone(flag, "./...")
				o.fails("p.go:4:48: [index]")
				if o.fails(".go:3:"); o.status != statusError {
					t.Errorf("the status is %d", o.status)
				}
			}
			if o := m.standalone("-sarif", "./..."); !strings.Contains(o.stdout, `"executionSuccessful": false`) {
				t.Errorf("the log does not tell of the failure:\n%s", o.stdout)
			}
		})
	}
}

func TestLaterToolchain(t *testing.T) {
	for toolchain, refused := range map[string]bool{"go1.999.0\n": true, "devel go1.999-abc": true, "go1.999rc1": true, "go1.26.999": false, "": false} {
		if err := checkToolchain(toolchain); (err != nil) != refused {
			t.Errorf("%q: %v", toolchain, err)
		}
	}
	newModule(t, nil).with("GOVERSION=go1.999.0").standalone("-V=full").fails("install it again with go1.999\n")
}

func TestBaselineOfCompiledCode(t *testing.T) {
	m := newModule(t, map[string]string{
		"go.mod":     "module example.com/m\n\ngo 1.26\n\nrequire example.com/dep v0.0.0\n\nreplace example.com/dep => ./lib\n",
		"lib/go.mod": "module example.com/dep\n\ngo 1.26\n",
		"lib/box.go": "package dep\n\n//go:noinline\nfunc Box(b byte) any { return b }\n",
		"p/p.go":     "package p\n\nimport \"example.com/dep\"\n\n//ct:secret k\nfunc F(k byte) any { return dep.Box(k) }\n",
	}).with("GOARCH=amd64")
	m.standalone("-compiled", "-baseline=b", "-update-baseline", "./p").finds()
	m.standalone("-baseline=b", "-update-baseline", "./p").finds()
	if text := m.read("b"); !strings.Contains(text, "\n@example.com/dep/box.go [compiled] Box: ") {
		t.Errorf("the baseline is\n%s", text)
	}
	m.standalone("-compiled", "-baseline=b", "./p").finds()
}
