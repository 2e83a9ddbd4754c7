package testutil

import (
	"encoding/binary"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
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
// whole or as four bytes in a row. seen holds the lines that had none.
func (set wordSet) frameShowing(dump string, seen map[string]bool) string {
	for line := range strings.Lines(dump) {
		if line[0] == '\t' || seen[line] || !arguments.MatchString(line) {
			continue
		}
		var run uint32
		for _, match := range number.FindAllStringSubmatch(line, -1) {
			n, _ := strconv.ParseUint(match[1], 16, 64)
			if run = run<<8 | uint32(n); n > 0xff {
				run = 0
			}
			if set[n] || set[uint64(run)] {
				return line
			}
		}
		seen[line] = true
	}
	return ""
}
