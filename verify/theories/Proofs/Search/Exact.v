(* Programs that hold a tree against the definitions of Spec/, in exact rationals, with proofs that
   what they accept meets those definitions. The ties to the running code evaluate them. *)

From Coq Require Import List Arith QArith Qreals Reals Lra Lia Bool.
From Labelproof Require Export Spec.Basics Spec.Trees.
From Labelproof Require Import Spec.Submodular Proofs.Sums Proofs.Search.Sides.
Import ListNotations.
Local Open Scope R_scope.

Definition same_row (h g : row) : bool := if list_eq_dec bool_dec h g then true else false.

(** The value that is listed beside the row h. *)
Fixpoint listed {A} (default : A) (rows : list row) (values : list A) (h : row) : A :=
  match rows, values with
  | g :: rows', v :: values' => if same_row h g then v else listed default rows' values' h
  | _, _ => default
  end.

(** A function with rational values, as one with real values. *)
Definition as_real {A} (f : A -> Q) (a : A) : R := Q2R (f a).

Fixpoint exact_sum {A} (f : A -> Q) (l : list A) : Q :=
  match l with [] => 0%Q | a :: rest => Qred (f a + exact_sum f rest) end.

Lemma Q2R_zero : Q2R 0 = 0.
Proof. unfold Q2R. simpl. lra. Qed.

Lemma Q2R_quotient a b : Q2R (a / b) = Q2R a / Q2R b.
Proof.
  destruct (Qeq_dec b 0) as [Z |]; [| now apply Q2R_div].
  rewrite (Qeq_eqR (a / b) 0), (Qeq_eqR _ _ Z), Q2R_zero.
  - unfold Rdiv. rewrite Rinv_0. lra.
  - rewrite Z. apply Qmult_0_r.
Qed.

Lemma exact_sum_real {A} (f : A -> Q) l : Q2R (exact_sum f l) = sum (as_real f) l.
Proof.
  induction l as [| a l IH]; [apply Q2R_zero |]. cbn [exact_sum sum].
  now rewrite (Qeq_eqR _ _ (Qred_correct _)), Q2R_plus, IH.
Qed.

Lemma at_most_real a b : Qle_bool a b = true <-> Q2R a <= Q2R b.
Proof. rewrite Qle_bool_iff. split; [apply Qle_Rle | apply Rle_Qle]. Qed.

Lemma equal_real a b : Qeq_bool a b = true -> Q2R a = Q2R b.
Proof. now intros E%Qeq_bool_iff%Qeq_eqR. Qed.

Definition is_positive (a : Q) : bool := negb (Qle_bool a 0).

Lemma is_positive_real a : is_positive a = true -> 0 < Q2R a.
Proof.
  unfold is_positive. rewrite negb_true_iff, <- not_true_iff_false, at_most_real, Q2R_zero. lra.
Qed.

Fixpoint all_distinct (V : list row) : bool :=
  match V with [] => true | h :: rest => negb (existsb (same_row h) rest) && all_distinct rest end.

Lemma same_row_equal h g : same_row h g = true <-> h = g.
Proof. unfold same_row. now destruct list_eq_dec. Qed.

Lemma listed_row h V : existsb (same_row h) V = true <-> In h V.
Proof.
  rewrite existsb_exists. setoid_rewrite same_row_equal. split; [now intros (g & Hg & ->) | eauto].
Qed.

Definition is_table (m : nat) (w : row -> Q) (V : list row) : bool :=
  (0 <? length V) && all_distinct V && forallb (fun h => (length h =? m) && is_positive (w h)) V.

Lemma is_table_sound m w V : is_table m w V = true -> weighted_table m (as_real w) V.
Proof.
  intros [[N D]%andb_prop Rows]%andb_prop. split; [now intros -> |]. split.
  - clear N Rows. induction V as [| h V IH]; constructor; apply andb_prop in D as [New D]; [| auto].
    intros Hh%listed_row. now rewrite Hh in New.
  - rewrite forallb_forall in Rows.
    now intros h [L%Nat.eqb_eq W%is_positive_real]%Rows%andb_prop.
Qed.

Definition exact_lighter w V x : Q :=
  let a := exact_sum w (side x true V) in let b := exact_sum w (side x false V) in
  if Qle_bool a b then a else b.

Lemma exact_lighter_real w V x : Q2R (exact_lighter w V x) = lighter_side (as_real w) V x.
Proof.
  unfold exact_lighter, lighter_side, Rmin. rewrite <- !exact_sum_real.
  destruct Rle_dec as [L | L]; rewrite <- at_most_real in L; now destruct Qle_bool.
Qed.

(* No point scores more than x. Point m stands for all points past the end of the rows. *)
Definition scores_best (m : nat) (score : nat -> Q) (x : nat) : bool :=
  let top := score x in forallb (fun y => Qle_bool (score y) top) (seq 0 (S m)).

Lemma scores_best_sound m score x (real : nat -> R) :
  (forall y, Q2R (score y) = real y) -> (forall y, (m <= y)%nat -> real y = real m) ->
  scores_best m score x = true -> forall y, real y <= real x.
Proof.
  intros E Past Best y. unfold scores_best in Best. rewrite forallb_forall in Best.
  destruct (le_lt_dec m y); [rewrite Past by easy |];
    rewrite <- !E; apply at_most_real, Best, in_seq; lia.
Qed.

Lemma past_the_end m y V :
  (forall h, In h V -> length h = m) -> (m <= y)%nat -> side y true V = [] /\ side y false V = V.
Proof.
  intros L Hy. split; [apply side_none | apply side_all]; intros h Hh%L; apply nth_overflow; lia.
Qed.

Fixpoint is_greedy (m : nat) (w : row -> Q) (T : tree) (V : list row) : bool :=
  match T with
  | Leaf named => match V with [h] => same_row h named | _ => false end
  | Ask x no yes =>
      (2 <=? length V) && scores_best m (exact_lighter w V) x &&
      is_greedy m w no (side x false V) && is_greedy m w yes (side x true V)
  end.

Lemma is_greedy_sound m w T : forall V,
  (forall h, In h V -> length h = m) -> is_greedy m w T V = true -> greedy (as_real w) T V.
Proof.
  induction T as [g | x no IHno yes IHyes]; intros V L.
  - destruct V as [| h [|]]; try easy. now intros ->%same_row_equal.
  - intros [[[Two%Nat.leb_le Best]%andb_prop No]%andb_prop Yes]%andb_prop.
    assert (forall b h, In h (side x b V) -> length h = m) by (intros b h Hh%side_incl; auto).
    repeat split; eauto. revert Best. apply scores_best_sound; [apply exact_lighter_real |].
    intros y Hy. unfold lighter_side.
    now destruct (past_the_end m y V L Hy) as [-> ->], (past_the_end m m V L (le_n m)) as [-> ->].
Qed.

Definition exact_mean (w g : row -> Q) V : Q := exact_sum (fun h => w h * g h)%Q V / exact_sum w V.

Lemma exact_mean_real w g real V :
  (forall h, Q2R (g h) = real h) -> Q2R (exact_mean w g V) = weighted_mean (as_real w) V real.
Proof.
  intros E. unfold exact_mean, weighted_mean. rewrite Q2R_quotient, !exact_sum_real. f_equal.
  apply sum_ext. intros h _. unfold as_real. now rewrite Q2R_mult, E.
Qed.

(** Every entry of the list is true. *)
Definition all_true (checks : list bool) : Prop := forallb (fun b => b) checks = true.

(** In turn: the rows are a table, the tree is greedy, and it has these mean and worst depths. *)
Definition check_gbs m rows weights T (mean : Q) (worst : nat) : list bool :=
  let w := listed 0%Q rows weights in
  [ is_table m w rows; is_greedy m w T rows;
    Qeq_bool (exact_mean w (fun h => inject_Z (Z.of_nat (depth T h))) rows) mean;
    worst_depth T rows =? worst ].

(** What that program accepts meets the definitions that the theorems are about. *)
Definition check_gbs_sound : Prop :=
  forall m rows weights T mean worst, all_true (check_gbs m rows weights T mean worst) ->
  let P := as_real (listed 0%Q rows weights) in
  weighted_table m P rows /\ greedy P T rows /\
  mean_depth P T rows = Q2R mean /\ worst_depth T rows = worst.

Theorem check_gbs_sound_proof : check_gbs_sound.
Proof.
  intros m rows weights T mean worst. unfold all_true, check_gbs. cbn [forallb].
  rewrite !andb_true_iff. intros (Tab%is_table_sound & G & <-%equal_real & W%Nat.eqb_eq & _).
  split; [easy |]. split; [apply (is_greedy_sound m); [apply Tab | easy] |]. split; [| easy].
  symmetry. apply exact_mean_real. intros h. rewrite INR_IZR_INZ. unfold Q2R. simpl. lra.
Qed.

(** The cost of point x. Past the end of the list it is 1. *)
Definition listed_cost (costs : list Q) (x : nat) : Q := nth x costs 1%Q.

Definition is_classifier (class : row -> nat) T V : bool :=
  forallb (fun h => class (answer T h) =? class h) V.

(** If T is said to cost (mean, worst), then in turn: it finds each row's class, its mean cost is
    that mean, no row costs more than that worst, and some row costs that much. If T is said to have
    no cost, because it errs, then it does err. *)
Definition check_cost rows weights classes costs T (said : option (Q * Q)) : list bool :=
  let right := is_classifier (listed 0%nat rows classes) T rows in
  let paid h := exact_sum (listed_cost costs) (asked T h) in
  match said with
  | None => [negb right]
  | Some (mean, worst) =>
      [ right; Qeq_bool (exact_mean (listed 0%Q rows weights) paid rows) mean;
        forallb (fun h => Qle_bool (paid h) worst) rows;
        existsb (fun h => Qeq_bool (paid h) worst) rows ]
  end.

(** What that program accepts meets the definitions that the theorems are about. *)
Definition check_cost_sound : Prop :=
  forall rows weights classes costs T said,
  all_true (check_cost rows weights classes costs T said) ->
  let class := listed 0%nat rows classes in let c := as_real (listed_cost costs) in
  match said with
  | None => ~ classifies class T rows
  | Some (mean, worst) =>
      classifies class T rows /\
      mean_cost (as_real (listed 0%Q rows weights)) c T rows = Q2R mean /\
      (forall h, In h rows -> sum c (asked T h) <= Q2R worst) /\
      exists h, In h rows /\ sum c (asked T h) = Q2R worst
  end.

Lemma is_classifier_iff class T V : is_classifier class T V = true <-> classifies class T V.
Proof. unfold is_classifier. rewrite forallb_forall. now setoid_rewrite Nat.eqb_eq. Qed.

Theorem check_cost_sound_proof : check_cost_sound.
Proof.
  intros rows weights classes costs T [[mean worst] |]; unfold all_true, check_cost;
    cbn [forallb]; rewrite !andb_true_iff, <- is_classifier_iff.
  - rewrite forallb_forall, existsb_exists.
    intros (Right & <-%equal_real & Most & (h & Hh & E%equal_real) & _). repeat split; [easy | ..].
    + symmetry. apply exact_mean_real. intros. apply exact_sum_real.
    + intros g Hg%Most%at_most_real. now rewrite <- exact_sum_real.
    + exists h. now rewrite <- exact_sum_real.
  - now destruct is_classifier.
Qed.
