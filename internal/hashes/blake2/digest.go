package blake2

import (
	"errors"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A digest hashes a message that arrives in pieces. It holds no pointer, so a
// copy is independent of the original. It leaves DIT to its caller.
type digest[W Word] struct {
	state state[W]

	// Bytes, held as words so that their number follows W. The last block is
	// compressed differently, so a full one waits until more of the message comes.
	pending [16]W // used bytes, then zeros
	key     [8]W  // keySize bytes, then zeros

	//ct:public
	used, size, keySize uint8
}

// asBytes returns the memory of words.
func asBytes[W Word](words []W) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*int(unsafe.Sizeof(W(0))))
}

func checkKey[W Word](key []byte) error {
	if len(key) > maxSize[W]() {
		return errKeySize[wordSize[W]()/8]
	}
	return nil
}

var errKeySize = [2]error{errors.New("blake2s: invalid key size"), errors.New("blake2b: invalid key size")}

// init gives a zero digest its size and key. It needs a reset next.
func (d *digest[W]) init(size int, key []byte) {
	d.size, d.keySize = uint8(size), uint8(len(key))
	copy(asBytes(d.key[:]), key)
}

func (d *digest[W]) header() header[W] { return sequential[W](int(d.size), int(d.keySize)) }

// reset empties the message. A key, if there is one, is the first block.
func (d *digest[W]) reset(p header[W]) {
	d.state.start(&p)
	d.pending, d.used = [16]W{}, 0
	if d.keySize > 0 {
		copy(d.pending[:], d.key[:])
		d.used = uint8(blockSize[W]())
	}
}

// leading returns how many bytes of a message of n come before its last block.
func leading[W Word](n int) int { return max(n-1, 0) &^ (blockSize[W]() - 1) }

// add adds p to the message.
func (d *digest[W]) add(p []byte) {
	block := asBytes(d.pending[:])
	if len(p) <= len(block)-int(d.used) {
		d.used += uint8(copy(block[d.used:], p))
		return
	}
	k := selectKernel[W]()
	if d.used > 0 {
		p = p[copy(block[d.used:], p):]
		d.state.blocks(k, block)
		d.pending = [16]W{}
	}
	n := leading[W](len(p))
	d.state.blocks(k, p[:n])
	d.used = uint8(copy(block, p[n:]))
}

// sum fills out with the digest of the message so far, and leaves d as it is.
func (d *digest[W]) sum(out []byte) {
	s := d.state
	s.finish(selectKernel[W](), out, asBytes(d.pending[:]), int(d.used))
}

// Sum fills out with the unkeyed digest of data that has out's length, and sets DIT.
func Sum[W Word](out, data []byte) {
	ct.WithDIT(func() {
		p := sequential[W](len(out), 0)
		sum(&p, out, data)
	})
}

// sum fills out with the start of the hash of data under the parameters p.
func sum[W Word](p *header[W], out, data []byte) {
	var s state[W]
	s.start(p)
	k, n := selectKernel[W](), leading[W](len(data))
	s.blocks(k, data[:n])
	if data = data[n:]; len(data) == blockSize[W]() {
		s.finish(k, out, data, len(data))
		return
	}
	var last [16]W
	block := asBytes(last[:])
	s.finish(k, out, block, copy(block, data))
	clear(block)
}
