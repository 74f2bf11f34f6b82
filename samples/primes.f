C     Prints the primes up to 100, and how many there are.
      PROGRAM PRIMES
      INTEGER LIMIT
      PARAMETER (LIMIT = 100)
      INTEGER FOUND(LIMIT), N
      LOGICAL PRIME
      EXTERNAL PRIME
      N = 0
      DO 10 I = 2, LIMIT
         IF (PRIME(I)) THEN
            N = N + 1
            FOUND(N) = I
         END IF
   10 CONTINUE
      WRITE (*, 900) N,
     &      (FOUND(I), I = 1, N)
  900 FORMAT (1X, I3, 7H PRIMES / (10I5))
      END

      LOGICAL FUNCTION PRIME(K)
      PRIME = .FALSE.
      DO 20 J = 2, INT(SQRT(REAL(K)))
         IF (MOD(K, J) .EQ. 0) RETURN
   20 CONTINUE
      PRIME = .TRUE.
      END
