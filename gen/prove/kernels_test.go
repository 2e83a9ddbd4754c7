package main

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

var (
	testReader     = newKernelReader("../..")
	testReaderLock sync.Mutex
)

// plantIn returns a function of an assembly file, such as aesct/ctr_amd64.s, with the first
// match of a pattern in it replaced. An empty pattern leaves it as it is.
func plantIn(t *testing.T, file, function, pattern, replacement string) *machine.Kernel {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("../..", file))
	if err != nil {
		t.Fatal(err)
	}
	text := string(source)
	if start := strings.Index(text, "TEXT ·"+function+"("); pattern != "" {
		re := regexp.MustCompile(pattern)
		body, _, _ := strings.Cut(text[max(start, 0):], "\nTEXT ·")
		match := re.FindStringSubmatchIndex(body)
		if start < 0 || match == nil {
			t.Fatalf("%s has no %s in %s", file, pattern, function)
		}
		text = text[:start+match[0]] + string(re.ExpandString(nil, replacement, body, match)) + text[start+match[1]:]
	}
	k, err := kernelFromText(t, file, function, text)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// kernelFromText reads a function as if a file had that text.
func kernelFromText(t *testing.T, file, function, text string) (*machine.Kernel, error) {
	changed := filepath.Join(t.TempDir(), path.Base(file))
	if err := os.WriteFile(changed, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	testReaderLock.Lock()
	defer testReaderLock.Unlock()
	kernels, err := testReader.read(path.Dir(file), changed)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(kernels, func(k *machine.Kernel) bool { return k.Name == function })
	if i < 0 {
		t.Fatalf("%s has no %s", file, function)
	}
	return kernels[i], nil
}
