//go:build !amd64 || purego

package keccak

// No kernel here has a lane to spare.

func riderLanes() int { return 0 }

func (*Batch) carry(*Rider, []byte, int, int) int { return 0 }
