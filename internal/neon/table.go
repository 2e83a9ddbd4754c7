package neon

// table has a row for each encoding: its bits, its mnemonics, its types and its operands.
//
// Among the bits, those marked o choose the mnemonic, u the letter of the type, and s its size; a dash
// is an undefined choice. The place of the highest one among those marked h, with L above them, also chooses
// the size. q chooses Q registers, c is a condition, i a number and x a lane. A dot is some other operand's.
//
// An operand is read, or written after =, or both after +. It is one of these:
//
//	Dd Qn Sm   a register, in the field d, n or m; V is D or Q, as q says
//	R12        the core register at that bit
//	Xn Xm      lane x of a D register
//	scalar     a lane whose number shares the field m with its register
//	table      i+1 registers from n
//	#i #0      a number; #bits is the size of the type, and #expanded is made from i
//	#< #>      the count of a left or right shift, in L, h and i
const table = `
# Three registers of the same length (A7.4.1)
1111001u 0.ss.... ....00o0 .q.0....  VHADD|VHSUB  S|U:8|16|32  =Vd Vn Vm
1111001u 0.ss.... ....00o0 .q.1....  VQADD|VQSUB  S|U:8|16|32|64  =Vd Vn Vm
1111001u 0.ss.... ....0001 .q.0....  VRHADD  S|U:8|16|32  =Vd Vn Vm
1111001o 0.oo.... ....0001 .q.1....  VAND|VBIC|VORR|VORN|VEOR  :  =Vd Vn Vm
11110011 0.oo.... ....0001 .q.1....  -|VBSL|VBIT|VBIF  :  +Vd Vn Vm
1111001u 0.ss.... ....0011 .q.o....  VCGT|VCGE  S|U:8|16|32  =Vd Vn Vm
1111001u 0.ss.... ....010o .q.o....  VSHL|VQSHL|VRSHL|VQRSHL  S|U:8|16|32|64  =Vd Vm Vn
1111001u 0.ss.... ....011o .q.o....  VMAX|VMIN|VABD  S|U:8|16|32  =Vd Vn Vm
1111001u 0.ss.... ....0111 .q.1....  VABA  S|U:8|16|32  +Vd Vn Vm
1111001o 0.ss.... ....1000 .q.0....  VADD|VSUB  I:8|16|32|64  =Vd Vn Vm
11110010 0.ss.... ....1000 .q.1....  VTST  :8|16|32  =Vd Vn Vm
11110011 0.ss.... ....1000 .q.1....  VCEQ  I:8|16|32  =Vd Vn Vm
1111001o 0.ss.... ....1001 .q.0....  VMLA|VMLS  I:8|16|32  +Vd Vn Vm
11110010 0.ss.... ....1001 .q.1....  VMUL  I:8|16|32  =Vd Vn Vm
11110011 0.00.... ....1001 .q.1....  VMUL  P:8  =Vd Vn Vm
1111001u 0.ss.... ....1010 .0.o....  VPMAX|VPMIN  S|U:8|16|32  =Dd Dn Dm
1111001o 0.ss.... ....1011 .q.0....  VQDMULH|VQRDMULH  S:-|16|32  =Vd Vn Vm
11110010 0.ss.... ....1011 .0.1....  VPADD  I:8|16|32  =Dd Dn Dm
1111001o 0.oo.... ....1100 .1.0....  SHA1C|SHA1P|SHA1M|SHA1SU0|SHA256H|SHA256H2|SHA256SU1  :32  +Qd Qn Qm
11110010 0.o0.... ....110o .q.1....  VFMA|VMLA|VFMS|VMLS  F:32  +Vd Vn Vm
1111001o 0.o0.... ....1101 .q.o....  VADD|-|VSUB|-|-|VMUL|VABD  F:32  =Vd Vn Vm
1111001o 0.o0.... ....1110 .q.o....  VCEQ|-|-|-|VCGE|VACGE|VCGT|VACGT  F:32  =Vd Vn Vm
11110010 0.o0.... ....1111 .q.o....  VMAX|VRECPS|VMIN|VRSQRTS  F:32  =Vd Vn Vm
11110011 0.o0.... ....11o1 .0.0....  VPADD|VPMAX|-|VPMIN  F:32  =Dd Dn Dm

# Three registers of different lengths (A7.4.2)
1111001u 1.ss.... ....00o0 .0.0....  VADDL|VSUBL  S|U:8|16|32  =Qd Dn Dm
1111001u 1.ss.... ....00o1 .0.0....  VADDW|VSUBW  S|U:8|16|32  =Qd Qn Dm
1111001o 1.ss.... ....01o0 .0.0....  VADDHN|VSUBHN|VRADDHN|VRSUBHN  I:16|32|64  =Dd Qn Qm
1111001u 1.ss.... ....0101 .0.0....  VABAL  S|U:8|16|32  +Qd Dn Dm
1111001u 1.ss.... ....0111 .0.0....  VABDL  S|U:8|16|32  =Qd Dn Dm
1111001u 1.ss.... ....10o0 .0.0....  VMLAL|VMLSL  S|U:8|16|32  +Qd Dn Dm
11110010 1.ss.... ....10o1 .0.0....  VQDMLAL|VQDMLSL  S:-|16|32  +Qd Dn Dm
1111001u 1.ss.... ....1100 .0.0....  VMULL  S|U:8|16|32  =Qd Dn Dm
11110010 1.ss.... ....1101 .0.0....  VQDMULL  S:-|16|32  =Qd Dn Dm
11110010 1.ss.... ....1110 .0.0....  VMULL  P:8|-|64  =Qd Dn Dm

# Two registers and a scalar (A7.4.3)
1111001q 1.ss.... ....0o00 .1.0....  VMLA|VMLS  I:-|16|32  +Vd Vn scalar
1111001q 1.10.... ....0o01 .1.0....  VMLA|VMLS  F:32  +Vd Vn scalar
1111001u 1.ss.... ....0o10 .1.0....  VMLAL|VMLSL  S|U:-|16|32  +Qd Dn scalar
11110010 1.ss.... ....0o11 .1.0....  VQDMLAL|VQDMLSL  S:-|16|32  +Qd Dn scalar
1111001q 1.ss.... ....1000 .1.0....  VMUL  I:-|16|32  =Vd Vn scalar
1111001q 1.10.... ....1001 .1.0....  VMUL  F:32  =Vd Vn scalar
1111001u 1.ss.... ....1010 .1.0....  VMULL  S|U:-|16|32  =Qd Dn scalar
11110010 1.ss.... ....1011 .1.0....  VQDMULL  S:-|16|32  =Qd Dn scalar
1111001q 1.ss.... ....110o .1.0....  VQDMULH|VQRDMULH  S:-|16|32  =Vd Vn scalar

# Two registers and a shift (A7.4.4)
1111001u 1.hhhiii ....00o0 Lq.1....  VSHR|VRSHR  S|U:8|16|32|64  =Vd Vm #>
1111001u 1.hhhiii ....00o1 Lq.1....  VSRA|VRSRA  S|U:8|16|32|64  +Vd Vm #>
11110011 1.hhhiii ....0100 Lq.1....  VSRI  :8|16|32|64  +Vd Vm #>
11110010 1.hhhiii ....0101 Lq.1....  VSHL  I:8|16|32|64  =Vd Vm #<
11110011 1.hhhiii ....0101 Lq.1....  VSLI  :8|16|32|64  +Vd Vm #<
11110011 1.hhhiii ....0110 Lq.1....  VQSHLU  S:8|16|32|64  =Vd Vm #<
1111001u 1.hhhiii ....0111 Lq.1....  VQSHL  S|U:8|16|32|64  =Vd Vm #<
11110010 1.hhhiii ....1000 0o.1....  VSHRN|VRSHRN  I:16|32|64  =Dd Qm #>
11110011 1.hhhiii ....1000 0o.1....  VQSHRUN|VQRSHRUN  S:16|32|64  =Dd Qm #>
1111001u 1.hhhiii ....1001 0o.1....  VQSHRN|VQRSHRN  S|U:16|32|64  =Dd Qm #>
1111001u 1.hhhiii ....1010 00.1....  VSHLL  S|U:8|16|32  =Qd Dm #<
1111001u 1.hhhiii ....111u 0q.1....  VCVT  F32.S|S32.F|F32.U|U32.F:-|-|32  =Vd Vm #>

# Two registers (A7.4.5)
11110011 1.11ss00 ....0000 0q.0....  VREV64  :8|16|32  =Vd Vm
11110011 1.11ss00 ....0000 1q.0....  VREV32  :8|16  =Vd Vm
11110011 1.110000 ....0001 0q.0....  VREV16  :8  =Vd Vm
11110011 1.11ss00 ....0010 uq.0....  VPADDL  S|U:8|16|32  =Vd Vm
11110011 1.110000 ....0011 0o.0....  AESE|AESD  :8  +Qd Qm
11110011 1.110000 ....0011 1o.0....  AESMC|AESIMC  :8  =Qd Qm
11110011 1.11ss00 ....01oo oq.0....  VCLS|-|-|-|-|-|VQABS|VQNEG  S:8|16|32  =Vd Vm
11110011 1.11ss00 ....0100 1q.0....  VCLZ  I:8|16|32  =Vd Vm
11110011 1.110000 ....0101 0q.0....  VCNT  :8  =Vd Vm
11110011 1.110000 ....0101 1q.0....  VMVN  :  =Vd Vm
11110011 1.11ss00 ....0110 uq.0....  VPADAL  S|U:8|16|32  +Vd Vm
11110011 1.11ss01 ....00oo oq.0....  VCGT|VCGE|-|VCLE|VCLT  S:8|16|32  =Vd Vm #0
11110011 1.11ss01 ....0001 0q.0....  VCEQ  I:8|16|32  =Vd Vm #0
11110011 1.111001 ....01oo oq.0....  VCGT|VCGE|VCEQ|VCLE|VCLT  F:32  =Vd Vm #0
11110011 1.11ss01 ....0011 oq.0....  VABS|VNEG  S:8|16|32  =Vd Vm
11110011 1.111001 ....0111 oq.0....  VABS|VNEG  F:32  =Vd Vm
11110011 1.111001 ....0010 11.0....  SHA1H  :32  =Qd Qm
11110011 1.110010 ....0000 0q.0....  VSWP  :  +Vd +Vm
11110011 1.11ss10 ....0000 1q.0....  VTRN  :8|16|32  +Vd +Vm
11110011 1.11ss10 ....0001 o0.0....  VUZP|VZIP  :8|16  +Dd +Dm
11110011 1.11ss10 ....0001 o1.0....  VUZP|VZIP  :8|16|32  +Qd +Qm
11110011 1.11ss10 ....0010 00.0....  VMOVN  I:16|32|64  =Dd Qm
11110011 1.11ss10 ....0010 01.0....  VQMOVUN  S:16|32|64  =Dd Qm
11110011 1.11ss10 ....0010 1u.0....  VQMOVN  S|U:16|32|64  =Dd Qm
11110011 1.11ss10 ....0011 00.0....  VSHLL  I:8|16|32  =Qd Dm #bits
11110011 1.111010 ....0011 1o.0....  SHA1SU1|SHA256SU0  :32  +Qd Qm
11110011 1.110110 ....0110 00.0....  VCVT  F16.F:32  =Dd Qm
11110011 1.110110 ....0111 00.0....  VCVT  F32.F:16  =Qd Dm
11110011 1.111011 ....010u oq.0....  VRECPE|VRSQRTE  U|F:32  =Vd Vm
11110011 1.111011 ....011u uq.0....  VCVT  F32.S|F32.U|S32.F|U32.F:32  =Vd Vm

# A register and a number (A7.4.6)
1111001i 1.000iii ....0..0 0qo1iiii  VMOV|VMVN  I:32  =Vd #expanded
1111001i 1.000iii ....0..1 0qo1iiii  VORR|VBIC  I:32  +Vd #expanded
1111001i 1.000iii ....10.0 0qo1iiii  VMOV|VMVN  I:16  =Vd #expanded
1111001i 1.000iii ....10.1 0qo1iiii  VORR|VBIC  I:16  +Vd #expanded
1111001i 1.000iii ....110. 0qo1iiii  VMOV|VMVN  I:32  =Vd #expanded
1111001i 1.000iii ....1110 0qs1iiii  VMOV  I:8|64  =Vd #expanded
1111001i 1.000iii ....1111 0q01iiii  VMOV  F:32  =Vd #expanded

# The rest of A7.4
11110010 1.11.... ....0iii .0.0....  VEXT  :8  =Dd Dn Dm #i
11110010 1.11.... ....iiii .1.0....  VEXT  :8  =Qd Qn Qm #i
11110011 1.11.... ....10ii .0.0....  VTBL  :8  =Dd table Dm
11110011 1.11.... ....10ii .1.0....  VTBX  :8  +Dd table Dm
11110011 1.11xxx1 ....1100 0q.0....  VDUP  :8  =Vd Xm
11110011 1.11xx10 ....1100 0q.0....  VDUP  :16  =Vd Xm
11110011 1.11x100 ....1100 0q.0....  VDUP  :32  =Vd Xm

# To and from core registers (A7.8, A7.9)
cccc1110 01x0.... ....1011 .xx10000  VMOV  :8  =Xn R12
cccc1110 00x0.... ....1011 .x110000  VMOV  :16  =Xn R12
cccc1110 00x0.... ....1011 .0010000  VMOV  :32  =Xn R12
cccc1110 u1x1.... ....1011 .xx10000  VMOV  S|U:8  =R12 Xn
cccc1110 u0x1.... ....1011 .x110000  VMOV  S|U:16  =R12 Xn
cccc1110 00x1.... ....1011 .0010000  VMOV  :32  =R12 Xn
cccc1110 1sq0.... ....1011 .0s10000  VDUP  :32|16|8  =Vn R12
cccc1110 0000.... ....1010 .0010000  VMOV  :  =Sn R12
cccc1110 0001.... ....1010 .0010000  VMOV  :  =R12 Sn
cccc1100 0100.... ....1011 00.1....  VMOV  :  =Dm R12 R16
cccc1100 0101.... ....1011 00.1....  VMOV  :  =R12 =R16 Dm
cccc1100 0100.... ....1010 00.1....  VMOV  :  =Sm =Sm+1 R12 R16
cccc1100 0101.... ....1010 00.1....  VMOV  :  =R12 =R16 Sm Sm+1

# Multiplication (A5.2.5)
cccc0000 0100.... ........ 1001....  UMAAL  :  +R12 +R16 R0 R8
`
