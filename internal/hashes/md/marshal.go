package md

import (
	"encoding/binary"
	"errors"
	"strconv"
)

// A saved state has the standard library's format, with big-endian numbers:
//
//	"sha" and the Kind   4 bytes
//	the hash value       5 or 8 words
//	the pending bytes    one block, filled up with zeros
//	the length in bytes  8 bytes
const (
	magic      = "sha"
	tagSize    = len(magic) + 1
	lengthSize = 8
)

// stateSize returns the length of the whole hash value in bytes.
func (k Kind) stateSize() int {
	if k == SHA1 {
		return 20
	}
	return k.BlockSize() / 2
}

func (k Kind) savedSize() int { return tagSize + k.stateSize() + k.BlockSize() + lengthSize }

// fields splits a saved state of the right size after its tag.
func (k Kind) fields(saved []byte) (words, block, length []byte) {
	words, rest := saved[tagSize:][:k.stateSize()], saved[tagSize+k.stateSize():]
	return words, rest[:k.BlockSize()], rest[k.BlockSize():]
}

// save fills saved, of the right size, with the state of d.
func (d *Digest) save(saved []byte) {
	k := d.kind
	copy(saved, magic)
	saved[len(magic)] = byte(k)
	words, block, length := k.fields(saved)
	k.putWords(words, &d.state)
	clear(block[copy(block, d.tail()):])
	binary.BigEndian.PutUint64(length, d.length)
}

// restore loads a state of the same hash function. After an error d is as it was.
func (d *Digest) restore(saved []byte) error {
	k := d.kind
	if len(saved) >= tagSize {
		//ct:declassify the format's tag, which names the hash function
		tag := [tagSize]byte(saved)
		if string(tag[:len(magic)]) != magic || tag[len(magic)] != byte(k) {
			return k.stateError("identifier: not a saved state of " + k.String())
		}
	}
	if len(saved) != k.savedSize() {
		return k.stateError("size: " + strconv.Itoa(len(saved)) + " bytes, want " + strconv.Itoa(k.savedSize()))
	}

	words, block, length := k.fields(saved)
	if k.wide() {
		for i := range len(words) / 8 {
			d.state.h64[i] = binary.BigEndian.Uint64(words[8*i:])
		}
	} else {
		for i := range len(words) / 4 {
			d.state.h32[i] = binary.BigEndian.Uint32(words[4*i:])
		}
	}
	copy(d.pending[:], block)
	//ct:declassify the format's field for the length of the message
	n := binary.BigEndian.Uint64(length)
	d.length = n
	return nil
}

// stateError refuses a saved state in the name of the public package.
func (k Kind) stateError(cause string) error {
	pkg := "sha256"
	if k == SHA1 {
		pkg = "sha1"
	} else if k.wide() {
		pkg = "sha512"
	}
	return errors.New(pkg + ": invalid hash state " + cause)
}
