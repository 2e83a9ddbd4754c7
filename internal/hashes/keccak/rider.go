package keccak

import "github.com/ctcrypto/ctcrypto/internal/backend"

// A Rider is SHA3-256 of a long message, which takes its permutations in a spare
// lane of a [Batch]'s where it can. One more lane costs nothing, so parsing an
// ML-KEM key takes about a third less time. The zero Rider has nothing to do.
type Rider struct {
	state  State
	whole  []byte        // the whole blocks not yet absorbed
	last   [Rate256]byte // padded
	blocks int           //ct:public
}

// Start begins to hash a message, which must not change until Finish.
func (r *Rider) Start(message []byte) {
	whole := len(message) / Rate256
	*r = Rider{whole: message[:whole*Rate256], blocks: whole + 1}
	r.last[copy(r.last[:], message[whole*Rate256:])] = byte(DomainSHA3)
	r.last[Rate256-1] |= 0x80
}

// Streams returns how many streams the next batch should have.
//
//ct:public return
func (r *Rider) Streams() int {
	if lanes := riderLanes(); r.blocks > 0 && lanes > 0 {
		return lanes - 1
	}
	return MaxStreams
}

// SqueezeWith is Squeeze. If it is the batch's first, the rider may go along.
func (b *Batch) SqueezeWith(r *Rider, out []byte, stride, blocks int) {
	b.checkRoom(len(out), stride, blocks)
	taken := b.carry(r, out, stride, min(blocks, r.blocks))
	b.squeeze(out[taken*b.rate:], stride, blocks-taken)
}

// Finish does what the batches have left, and gives the digest.
func (r *Rider) Finish(digest *[32]byte) {
	kernel := backend.SHA3.Select()
	if r.blocks > 0 {
		r.state.absorbBlocks(kernel, r.whole, Rate256)
		r.state.absorbBlocks(kernel, r.last[:], Rate256)
		r.blocks = 0
	}
	readBytes(&r.state, 0, digest[:])
}
