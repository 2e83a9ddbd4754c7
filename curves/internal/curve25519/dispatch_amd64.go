//go:build !purego

package curve25519

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func enter(p *Point) {
	if backend.Curve25519.Select() == backend.IFMA {
		enterLanes(p)
	} else {
		enterWords(p)
	}
}

func leave(p *Point) {
	if backend.Curve25519.Select() == backend.IFMA {
		leaveLanes(p)
	} else {
		leaveWords(p)
	}
}

func double(p *Point) {
	if backend.Curve25519.Select() == backend.IFMA {
		doubleAcross(across(p), across(p))
	} else {
		doubleWords(p)
	}
}

func cache(c *cached, p *Point) {
	if backend.Curve25519.Select() == backend.IFMA {
		cacheLanes(c, p)
	} else {
		cacheWords(c, p)
	}
}

func addCached(p *Point, q *cached, negative ct.Choice) {
	if backend.Curve25519.Select() == backend.IFMA {
		addCachedAcross(across(p), across(p), across(q), uint64(negative))
	} else {
		addCachedWords(p, q, negative)
	}
}

func addEntry(p *Point, q *entry, negative ct.Choice) {
	if backend.Curve25519.Select() == backend.IFMA {
		addEntryLanes(p, q, negative)
	} else {
		addEntryWords(p, q, negative)
	}
}

func sumRows(p *Point, ks *[baseWindows]int8) {
	if backend.Curve25519.Select() == backend.IFMA {
		sumRowsLanes(p, ks)
	} else {
		sumRowsWords(p, ks)
	}
}

func climb(s *ladder, u *element, flips *ladderFlips) {
	switch backend.X25519.Select() {
	case backend.IFMAZen5:
		climbWide(s, u, flips)
	case backend.IFMA:
		climbLanes(s, u, flips)
	case backend.AVX2:
		climbAVX2(s, u, flips)
	default:
		climbWords(s, u, flips)
	}
}
