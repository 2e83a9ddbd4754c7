package known

// Big integers. They take variable time throughout; the entries say that only
// the receiver changes, so that a modulus does not become secret by being used.
func init() {
	integer := on("*math/big.Int")
	sets := func(from ...int) effect {
		return all(gets(pointee(0), from...), shares(result(0), 0), varies(from...))
	}
	def(integer, "Set SetBytes SetBits SetInt64 SetUint64 Abs Neg Not Sqrt", sets(1))
	def(integer, "Add Sub Mul Div Mod Quo Rem And AndNot Or Xor Lsh Rsh ModInverse ModSqrt", sets(1, 2))
	def(integer, "SetString", sets(1, 2), gets(result(1), 1))
	def(integer, "Exp SetBit", sets(1, 2, 3))
	def(integer, "Bytes BitLen Sign String Int64 Uint64 IsInt64 IsUint64", computes(0), varies(0))
	def(integer, "Bit Text ProbablyPrime", computes(0, 1), varies(0, 1))
	def(integer, "FillBytes", appends(1, 0), varies(0))
	def(integer, "Cmp CmpAbs", computes(0, 1), compares(0, 1))
}

// Operations on public values that are written with big integers.
func init() {
	curve := on("crypto/elliptic.Curve")
	def(curve, "Params", safe(0))
	def(curve, "ScalarBaseMult", safe(0), varies(1))
	def(curve, "ScalarMult", safe(0), computes(1, 2, 3), gets(result(1), 1, 2, 3), varies(1, 2, 3))
	def("crypto/", "ecdsa.Verify dsa.Verify", variesIfDeclared(0, 1, 2, 3))
	def("crypto/", "ecdsa.VerifyASN1", variesIfDeclared(0, 1, 2))
	def("crypto/", "rsa.VerifyPKCS1v15", variesIfDeclared(0, 1, 2, 3))
	def("crypto/", "rsa.VerifyPSS", variesIfDeclared(0, 1, 2, 3, 4))
}
