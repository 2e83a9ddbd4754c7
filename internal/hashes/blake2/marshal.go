package blake2

import (
	"encoding/binary"
	"errors"
)

// A saved state has x/crypto's format, with big-endian words:
//
//	"b2s" or "b2b"               3 bytes
//	the hash value               8 words
//	the counter                  2 words, the low one first
//	the length of the digest     1 byte
//	the pending bytes            one block, of which the rest is ignored
//	the number of pending bytes  1 byte
const tagSize = 3

func tag[W Word]() string {
	if wide[W]() {
		return "b2b"
	}
	return "b2s"
}

func savedSize[W Word]() int { return tagSize + 10*wordSize[W]() + 1 + blockSize[W]() + 1 }

// fields splits a saved state of the right size after its tag.
func fields[W Word](saved []byte) (words, size, block, used []byte) {
	words, rest := saved[tagSize:][:10*wordSize[W]()], saved[tagSize+10*wordSize[W]():]
	return words, rest[:1], rest[1:][:blockSize[W]()], rest[1+blockSize[W]():]
}

// word returns the i-th of the ten words that are saved.
func (s *state[W]) word(i int) *W {
	if i < len(s.h) {
		return &s.h[i]
	}
	return &s.t[i-len(s.h)]
}

// save fills saved, of the right size, with the state of d.
func (d *digest[W]) save(saved []byte) {
	copy(saved, tag[W]())
	words, size, block, used := fields[W](saved)
	for i, n := 0, wordSize[W](); i < 10*n; i++ { // big-endian
		words[i] = byte(*d.state.word(i / n) >> (8 * (n - 1 - i%n)))
	}
	size[0], used[0] = d.size, d.used
	copy(block, asBytes(d.pending[:]))
}

// restore loads a saved state. After an error d is as it was.
func (d *digest[W]) restore(saved []byte) error {
	if len(saved) < tagSize {
		return stateError[W]("invalid hash state identifier")
	}
	//ct:declassify the format's tag, which names the hash function
	found := [tagSize]byte(saved)
	if string(found[:]) != tag[W]() {
		return stateError[W]("invalid hash state identifier")
	}
	if len(saved) != savedSize[W]() {
		return stateError[W]("invalid hash state size")
	}
	words, sizeField, block, usedField := fields[W](saved)
	//ct:declassify the format's fields for two lengths
	size, used := sizeField[0], usedField[0]
	if size < 1 || int(size) > maxSize[W]() {
		return stateError[W]("invalid hash state: digest size out of range")
	}
	if int(used) > blockSize[W]() {
		return stateError[W]("invalid hash state: more than a block is pending")
	}

	for i := range 10 {
		if wide[W]() {
			*d.state.word(i) = W(binary.BigEndian.Uint64(words[8*i:]))
		} else {
			*d.state.word(i) = W(binary.BigEndian.Uint32(words[4*i:]))
		}
	}
	d.size, d.used, d.pending = size, used, [16]W{}
	copy(asBytes(d.pending[:]), block[:used])
	return nil
}

// stateError words an error as x/crypto does.
func stateError[W Word](cause string) error { return errors.New("crypto/" + name[W]() + ": " + cause) }
