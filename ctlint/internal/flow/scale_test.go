package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
)

// shapes write packages of n functions, through which a secret reaches one leak.
var shapes = map[string]func(w *strings.Builder, n int){
	"table": func(w *strings.Builder, n int) {
		for i := range n {
			fmt.Fprintf(w, "func f%d(k []byte) byte { return k[%d] }\n", i, i)
		}
		w.WriteString("var table = []func([]byte) byte{\n")
		for i := range n {
			fmt.Fprintf(w, "f%d,\n", i)
		}
		w.WriteString("}\n//ct:secret key\nfunc Run(key []byte, i int) byte {\nreturn box[table[i](key)] // want `index`\n}\n")
	},
	"fields": func(w *strings.Builder, n int) {
		w.WriteString("type T struct {\nf0 byte //ct:secret\n")
		for i := range n {
			fmt.Fprintf(w, "f%d byte\n", i+1)
		}
		w.WriteString("}\n")
		for i := n; i > 0; i-- { // against the flow
			fmt.Fprintf(w, "func (t *T) M%d() { t.f%d = t.f%d }\n", i, i, i-1)
		}
		fmt.Fprintf(w, "func (t *T) Leak() byte {\nreturn box[t.f%d] // want `index`\n}\n", n)
	},
	"implementations": func(w *strings.Builder, n int) {
		w.WriteString("type I interface{ M(byte) byte }\n")
		for i := range n / 2 {
			fmt.Fprintf(w, "type t%d struct{}\nfunc (t%[1]d) M(b byte) byte { return b }\nfunc F%[1]d(i I) { i.M(0) }\n", i)
		}
		w.WriteString("//ct:secret key\nfunc Run(i I, key byte) byte {\nreturn box[i.M(key)] // want `index`\n}\n")
	},
	"recursion": func(w *strings.Builder, n int) {
		for i := range n {
			fmt.Fprintf(w, "func f%d(k []byte, d int) byte {\nif d == 0 { return k[0] }\nreturn f%d(k, d-1) ^ f%d(k[1:], d-1)\n}\n", i, (i+1)%n, (i+2)%n)
		}
		w.WriteString("//ct:secret key\nfunc Run(key []byte) byte {\nreturn box[f0(key, 9)] // want `index`\n}\n")
	},
}

// writeShape returns the folder of a module that holds the shape.
func writeShape(t testing.TB, shape string, n int) string {
	var source strings.Builder
	source.WriteString("package p\nvar box [256]byte\n")
	shapes[shape](&source, n)
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n", "p.go": source.String()} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLargePackagesAreFollowed(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	for shape := range shapes {
		t.Run(shape, func(t *testing.T) {
			analysistest.Run(lenient{t, "unexpected fact"}, writeShape(t, shape, 1600), analyzer.Analyzer, ".")
		})
	}
}

func BenchmarkScale(b *testing.B) {
	for shape := range shapes {
		for _, n := range []int{400, 800, 1600} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				dir := writeShape(b, shape, n)
				for b.Loop() {
					analysistest.Run(lenient{b, "unexpected fact"}, dir, analyzer.Analyzer, ".")
				}
			})
		}
	}
}
