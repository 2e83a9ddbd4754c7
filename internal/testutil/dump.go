package testutil

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A wordSet holds the words that would give away part of a secret: any 8 bytes of
// it, and the 4 at each multiple of 4 from either end, in both byte orders.
type wordSet map[uint64]bool

func wordsOf(secrets [][]byte) wordSet {
	set := wordSet{}
	for _, s := range secrets {
		for i := range s {
			if i+8 <= len(s) {
				w := binary.LittleEndian.Uint64(s[i:])
				set.add(w, bits.ReverseBytes64(w), 64)
			}
			if i+4 <= len(s) && (i%4 == 0 || (len(s)-i)%4 == 0) {
				w := binary.LittleEndian.Uint32(s[i:])
				set.add(uint64(w), uint64(bits.ReverseBytes32(w)), 32)
			}
		}
	}
	return set
}

// add leaves out a word that could be a length or a mask.
func (set wordSet) add(w, reversed uint64, size int) {
	if ones := bits.OnesCount64(w); ones > size/4 && ones < size-size/4 {
		set[w], set[reversed] = true, true
	}
}

var (
	arguments = regexp.MustCompile(`(?m)^\S.*\(.*0x.*\)$`)
	number    = regexp.MustCompile(`0x([0-9a-f]+)`)
)

// frameShowing returns the line of a goroutine dump that has one of the words,
// whole or as four bytes in a row.
func (set wordSet) frameShowing(dump []byte, seen map[string]bool) string {
	for line := range bytes.Lines(dump) {
		if line[0] == '\t' || seen[string(line)] || !arguments.Match(line) {
			continue
		}
		seen[string(line)] = true
		var run uint32
		for _, match := range number.FindAllSubmatch(line, -1) {
			n, _ := strconv.ParseUint(string(match[1]), 16, 64)
			if run = run<<8 | uint32(n); n > 0xff {
				run = 0
			}
			if set[n] || set[uint64(run)] {
				return string(line)
			}
		}
	}
	return ""
}

// NoSecretInDumps runs op over and over in another goroutine, and fails the test
// if a word of a secret shows in any of 100 goroutine dumps, or as many as
// CTCRYPTO_DUMPS says. A dump prints each frame's arguments, and stale words in the slots of
// those that came in registers.
//
// The secrets should include the other forms that a key takes in op.
//
// Taking a dump preempts op, which saves its registers on the stack, and now and
// then a later dump shows one of those. No code can prevent that, so a word must
// show again in a second round of dumps.
func NoSecretInDumps(t testing.TB, op func(), secrets ...[]byte) {
	t.Helper()
	if Emulated() {
		t.Skip("an emulator is too slow for thousands of dumps")
	}
	if runtime.GOMAXPROCS(0) < 2 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	}
	if first := sampleDumps(t, op, wordsOf(secrets)); first != "" {
		if sampleDumps(t, op, wordsOf(secrets)) != "" {
			t.Errorf("a goroutine dump shows part of a secret in\n%s", first)
		} else {
			t.Logf("one round of dumps in two showed part of a secret, in\n%s", first)
		}
	}
}

// sampleDumps returns the first frame that shows one of the words, and its dump.
func sampleDumps(t testing.TB, op func(), words wordSet) string {
	var stop atomic.Bool
	var worker sync.WaitGroup
	worker.Go(func() { repeat(op, &stop) })
	defer worker.Wait()
	defer stop.Store(true)

	left, err := strconv.Atoi(cmp.Or(os.Getenv("CTCRYPTO_DUMPS"), "100"))
	if err != nil {
		t.Fatal("CTCRYPTO_DUMPS:", err)
	}
	seen, buf := map[string]bool{}, make([]byte, 1<<17)
	for left > 0 {
		// Let op advance, by a varying amount. A sleep would take far longer.
		for start := time.Now(); time.Since(start) < time.Duration(20+left%17)*time.Microsecond; {
		}
		dump := buf[:runtime.Stack(buf, true)]
		at := bytes.Index(dump, []byte("testutil.repeat("))
		if at < 0 {
			continue
		}
		frames := dump[bytes.LastIndex(dump[:at], []byte("\ngoroutine "))+1 : at]
		if frame := words.frameShowing(frames, seen); frame != "" {
			return frame + "\n" + string(frames)
		}
		left--
	}
	return ""
}

//go:noinline
func repeat(op func(), stop *atomic.Bool) {
	paintStack() // a new goroutine may get the stack on which a test made the secrets
	for !stop.Load() {
		op()
	}
}
