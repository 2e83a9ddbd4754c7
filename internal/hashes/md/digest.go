package md

// A Digest hashes a message that arrives in pieces. It holds no pointer, so a
// copy is independent of the original. It leaves DIT to its caller.
type Digest struct {
	state   State
	pending [MaxBlockSize]byte // the start of the next block, then stale bytes
	kind    Kind

	// The number of bytes written.
	//
	//ct:public
	length uint64
}

// Reset empties the message, and forgets the bytes that were buffered.
func (d *Digest) Reset() {
	d.kind.Start(&d.state)
	d.pending, d.length = [MaxBlockSize]byte{}, 0
}

// Resume makes d continue from s, which has taken done bytes: a whole number of
// blocks. d may be the zero Digest. Buffered bytes stay in memory, unused.
func (d *Digest) Resume(k Kind, s *State, done uint64) {
	d.kind, d.length = k, done
	d.state = *s // on its own, or a copy would stay on the stack
}

// Empty reports whether nothing has been written.
func (d *Digest) Empty() bool { return d.length == 0 }

// Kind returns the hash function.
func (d *Digest) Kind() Kind { return d.kind }

// Size returns the length of the digest in bytes.
func (d *Digest) Size() int { return d.kind.Size() }

// BlockSize returns the length of a block in bytes.
func (d *Digest) BlockSize() int { return d.kind.BlockSize() }

// Add adds p to the message.
func (d *Digest) Add(p []byte) {
	k := d.kind
	buffered, block := k.partial(d.length), d.pending[:k.BlockSize()]
	d.length += uint64(len(p))
	if len(p) < len(block)-buffered {
		copy(block[buffered:], p)
		return
	}
	c := k.Select()
	if buffered > 0 {
		p = p[copy(block[buffered:], p):]
		c.Blocks(&d.state, block)
	}
	whole := len(p) - k.partial(uint64(len(p)))
	if whole > 0 {
		c.Blocks(&d.state, p[:whole])
	}
	if whole < len(p) {
		copy(d.pending[:], p[whole:])
	}
}

// Final sets s to the final state of d's message so far, and leaves d as it is.
func (c Compressor) Final(d *Digest, s *State) {
	k, tail := d.kind, d.tail()
	var buf [2 * MaxBlockSize]byte
	if len(tail) > 0 {
		copy(buf[:], tail)
	}
	last := k.Pad(buf[:], len(tail), d.length)
	if k.wide() {
		s.h64 = d.state.h64
	} else {
		s.h32 = d.state.h32
	}
	c.Blocks(s, last)
	if len(tail) > 0 {
		*(*[MaxBlockSize]byte)(buf[:]) = [MaxBlockSize]byte{}
	}
}

// tail returns the bytes of the message that are not compressed yet.
func (d *Digest) tail() []byte { return d.pending[:d.kind.partial(d.length)] }
