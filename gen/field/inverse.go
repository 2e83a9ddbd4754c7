package main

// The kernels of inversion mirror the Go in this package, which has the method.
const inverseDir = "field/internal/inverse/"

const (
	runSteps = 20
	limbBits = 3 * runSteps
	maxLimbs = 9
)

// Where the fields of a state start, in words.
const (
	atF = iota * maxLimbs
	atG
	atD
	atE
	atP
	atT
	atZ        = atT + 4
	atPInverse = atZ + 1
)
