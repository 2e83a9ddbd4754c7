package testutil

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const memoryVariable = "CTCRYPTO_MEMORY_FILE"

// MemoryAfter runs the named test in a new process, and returns the writable
// memory that it saved with [SaveMemory]. The child neither collects garbage,
// which could overwrite a copy, nor takes signals, which save registers.
func MemoryAfter(t testing.TB, test string, env ...string) []byte {
	t.Helper()
	if runtime.GOOS != "linux" || Emulated() {
		t.Skip("needs the /proc/self/mem of a native Linux process")
	}
	file := filepath.Join(t.TempDir(), "memory")
	env = append(env, memoryVariable+"="+file, "GOGC=off", "GODEBUG=asyncpreemptoff=1,"+os.Getenv("GODEBUG"))
	if out, err := Child(t, "^"+test+"$", env...); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	memory, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return memory
}

// InMemoryChild reports whether [MemoryAfter] started this process.
func InMemoryChild() bool { return os.Getenv(memoryVariable) != "" }

// SaveMemory runs op, and saves all the writable pages that are then not zero.
// op has a goroutine of its own, so that saving does not overwrite its stack.
func SaveMemory(t testing.TB, op func()) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	done, saved := make(chan struct{}), make(chan struct{})
	defer close(saved)
	go func() { op(); close(done); <-saved }()
	<-done

	maps, err := os.ReadFile("/proc/self/maps")
	check(err)
	memory, err := os.Open("/proc/self/mem")
	check(err)
	defer memory.Close()
	out, err := os.Create(os.Getenv(memoryVariable))
	check(err)
	defer out.Close()
	page := new([4096]byte)
	for line := range strings.Lines(string(maps)) {
		var from, to uint64
		var mode string
		_, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &mode)
		check(err)
		if mode[1] != 'w' || to-from > 1<<27 { // the race detector's shadows are greater
			continue
		}
		for at := from; at < to; at += uint64(len(page)) {
			_, err := io.ReadFull(io.NewSectionReader(memory, int64(at), int64(len(page))), page[:])
			if err == nil && *page != [4096]byte{} {
				_, err = out.Write(page[:])
				check(err)
			}
		}
	}
}

// HoldsSecret reports whether memory has 8 bytes in a row of a secret, in either
// order.
func HoldsSecret(memory, secret []byte) bool {
	words := wordsOf([][]byte{secret})
	for ; len(memory) >= 8; memory = memory[1:] {
		if w := binary.LittleEndian.Uint64(memory); w>>32 != 0 && words[w] {
			return true
		}
	}
	return false
}
