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
	testReader     = newKernelReader(checkout)
	testReaderLock sync.Mutex
)

// plantIn returns a function of an assembly file, such as aesct/ctr_amd64.s, with the first
// match of a pattern in it replaced. An empty pattern leaves it as it is.
func plantIn(t *testing.T, file, function, pattern, replacement string) *machine.Kernel {
	t.Helper()
	text := readText(t, filepath.Join(checkout, file))
	if start := strings.Index(text, "TEXT ·"+function+"("); pattern != "" {
		body, _, _ := strings.Cut(text[max(start, 0):], "\nTEXT ·")
		changed, ok := replaceFirst(body, pattern, replacement)
		if start < 0 || !ok {
			t.Fatalf("%s has no %s in %s", file, pattern, function)
		}
		text = text[:start] + changed + text[start+len(body):]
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

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// replaceFirst replaces the first match of a pattern, and reports whether there is one.
func replaceFirst(text, pattern, replacement string) (string, bool) {
	re := regexp.MustCompile(pattern)
	at := re.FindStringSubmatchIndex(text)
	if at == nil {
		return text, false
	}
	return text[:at[0]] + string(re.ExpandString(nil, replacement, text, at)) + text[at[1]:], true
}

// plantAfter replaces the first match of a pattern that follows a landmark.
func plantAfter(t *testing.T, src, landmark, pattern, replacement string) string {
	t.Helper()
	before, after, _ := strings.Cut(src, landmark)
	after, ok := replaceFirst(after, pattern, replacement)
	if !ok {
		t.Fatalf("no %q follows %q", pattern, landmark)
	}
	return before + landmark + after
}
