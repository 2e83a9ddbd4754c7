package contract

// All has a contract for every assembly function.
var All = []Contract{}
