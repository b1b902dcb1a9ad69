(* Functions of rectangles that add under cuts. If one is bounded by the volume, it changes little
   when the sides move little. If it is never negative, it behaves as a mass. *)

From Coq Require Import Arith Lia List Lra Psatz Reals.
From Labelproof Require Import Spec.Geometry Spec.RectangleLearner.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Cube.Boxes.
Import ListNotations.
Local Open Scope R_scope.

Lemma cube_cons n l h a : 0 <= l <= h -> h <= 1 -> in_cube n a -> in_cube (S n) ((l, h) :: a).
Proof. intros. now apply in_cube_cons. Qed.

Lemma volume_at_most_one n : forall a, in_cube n a -> box_volume a <= 1.
Proof.
  intros a Ha. rewrite <- (unit_cube_volume n), <- (box_meet_unit_cube n a Ha), box_meet_comm.
  apply box_meet_le. destruct Ha as [-> _]. symmetry. apply repeat_length.
Qed.

Lemma cut_first n f l c h a :
  adds_under_cuts (S n) f -> in_cube n a -> 0 <= l <= c -> c <= h <= 1 ->
  f ((l, h) :: a) = f ((l, c) :: a) + f ((c, h) :: a).
Proof. intros Adds Ha Hl Hh. apply (Adds []); [apply cube_cons; trivial |]; lra. Qed.

Lemma cut_at_zero n f l h a : adds_under_cuts (S n) f -> in_cube n a -> 0 <= l <= h -> h <= 1 ->
  f ((l, h) :: a) = f ((0, h) :: a) - f ((0, l) :: a).
Proof. intros Adds Ha Hl Hh. rewrite (cut_first n f 0 l h); trivial; lra. Qed.

Lemma adds_tail n f l h : adds_under_cuts (S n) f -> 0 <= l <= h -> h <= 1 ->
  adds_under_cuts n (fun a => f ((l, h) :: a)).
Proof.
  intros Adds Hl Hh before after low cut high Ha. now apply (Adds ((l, h) :: before)), cube_cons.
Qed.

Lemma adds_combination n f g c d : adds_under_cuts n f -> adds_under_cuts n g ->
  adds_under_cuts n (fun a => c * f a + d * g a).
Proof.
  intros F G b a low cut high Ha Hc. rewrite (F b a low cut high), (G b a low cut high); trivial.
  ring.
Qed.

Lemma volume_adds n : adds_under_cuts n box_volume.
Proof.
  intros before after low cut high _ Hc. induction before as [| [l h] before IH]; simpl.
  - rewrite !Rmax_right by lra. ring.
  - rewrite IH. ring.
Qed.

Lemma meet_adds t : adds_under_cuts (length t) (fun a => box_volume (box_meet a t)).
Proof.
  intros before after low cut high [Size _] Hc. revert t Size.
  induction before as [| [l h] before IH]; intros [| [l' h'] t] Size; try easy; simpl.
  - rewrite <- Rmult_plus_distr_r. f_equal. by_order.
  - rewrite IH by (simpl in Size; lia). ring.
Qed.

(** * Signed functions *)

Definition signed (n : nat) (s : box -> R) : Prop :=
  adds_under_cuts n s /\ forall a, in_cube n a -> - box_volume a <= s a <= box_volume a.

Lemma signed_side n s l h a : signed (S n) s -> in_cube n a -> 0 <= l <= h -> h <= 1 ->
  - (h - l) <= s ((l, h) :: a) <= h - l.
Proof.
  intros [_ Bound] Ha Hl Hh. specialize (Bound _ (cube_cons n l h a Hl Hh Ha)). simpl in Bound.
  rewrite Rmax_right in Bound by lra. pose proof (volume_at_most_one n a Ha). nra.
Qed.

Lemma signed_tail n s l h : signed (S n) s -> 0 <= l <= h -> h <= 1 ->
  signed n (fun a => s ((l, h) :: a)).
Proof.
  intros [Adds Bound] Hl Hh. split; [now apply adds_tail |]. intros a Ha.
  specialize (Bound _ (cube_cons n l h a Hl Hh Ha)). simpl in Bound.
  rewrite Rmax_right in Bound by lra. pose proof (box_volume_nonneg a). nra.
Qed.

Lemma side_moves n s l h l' h' a d : signed (S n) s -> in_cube n a ->
  0 <= l <= h -> h <= 1 -> 0 <= l' <= h' -> h' <= 1 -> - d <= l - l' <= d -> - d <= h - h' <= d ->
  s ((l, h) :: a) <= s ((l', h') :: a) + 2 * d.
Proof.
  intros Hs Ha Hl Hh Hl' Hh' Low High. pose proof (proj1 Hs) as Adds.
  assert (End : forall x y, 0 <= x <= 1 -> 0 <= y <= 1 -> - d <= x - y <= d ->
                s ((0, x) :: a) <= s ((0, y) :: a) + d).
  { intros x y Hx Hy Near. destruct (Rle_dec x y).
    - pose proof (signed_side n s x y a Hs Ha) as B. rewrite (cut_at_zero n) in B; trivial; lra.
    - pose proof (signed_side n s y x a Hs Ha) as B. rewrite (cut_at_zero n) in B; trivial; lra. }
  rewrite (cut_at_zero n s l), (cut_at_zero n s l') by trivial.
  pose proof (End h h'). pose proof (End l' l). lra.
Qed.

(** Each end of each side of a is within d of that of b. *)
Definition near (d : R) : box -> box -> Prop :=
  Forall2 (fun p q => - d <= fst p - fst q <= d /\ - d <= snd p - snd q <= d).

Lemma signed_near d n : forall s a b, signed n s -> in_cube n a -> in_cube n b -> near d a b ->
  s a <= s b + 2 * INR n * d.
Proof.
  induction n as [| n IH]; intros s a b Hs; [intros ->%in_cube_0 ->%in_cube_0 _; simpl; lra |].
  intros (l & h & a' & -> & Hl & Hh & Ha)%in_cube_S
    (l' & h' & b' & -> & Hl' & Hh' & Hb)%in_cube_S N.
  inversion_clear N as [| ? ? ? ? [Low High] Rest]. rewrite S_INR.
  pose proof (side_moves n s l h l' h' a' d Hs Ha Hl Hh Hl' Hh' Low High).
  pose proof (IH _ a' b' (signed_tail n s l' h' Hs Hl' Hh') Ha Hb Rest). lra.
Qed.

(** * Masses *)

Definition box_mass (n : nat) (f : box -> R) : Prop :=
  adds_under_cuts n f /\ forall a, in_cube n a -> 0 <= f a.

Definition inside : box -> box -> Prop := Forall2 (fun p q => fst q <= fst p /\ snd p <= snd q).
Definition overlap : box -> box -> Prop := Forall2 (fun p q => fst q < snd p /\ fst p < snd q).

Lemma mass_tail n f l h : box_mass (S n) f -> 0 <= l <= h -> h <= 1 ->
  box_mass n (fun a => f ((l, h) :: a)).
Proof.
  intros [Adds Pos] Hl Hh. split; [now apply adds_tail | intros; now apply Pos, cube_cons].
Qed.

Lemma side_grows n f l h l' h' a : box_mass (S n) f -> in_cube n a ->
  0 <= l' <= l -> l <= h <= h' -> h' <= 1 -> f ((l, h) :: a) <= f ((l', h') :: a).
Proof.
  intros [Adds Pos] Ha Hl Hh Top.
  rewrite (cut_first n f l' l h'), (cut_first n f l h h') by (trivial; lra).
  assert (0 <= f ((l', l) :: a)) by (apply Pos, cube_cons; trivial; lra).
  assert (0 <= f ((h, h') :: a)) by (apply Pos, cube_cons; trivial; lra). lra.
Qed.

Lemma mass_inside n : forall f a b, box_mass n f -> in_cube n a -> in_cube n b -> inside a b ->
  f a <= f b.
Proof.
  induction n as [| n IH]; intros f a b Hf; [intros ->%in_cube_0 ->%in_cube_0 _; lra |].
  intros (l & h & a' & -> & Hl & Hh & Ha)%in_cube_S
    (l' & h' & b' & -> & Hl' & Hh' & Hb)%in_cube_S I.
  inversion_clear I as [| ? ? ? ? Side Rest]. simpl in Side.
  apply Rle_trans with (f ((l', h') :: a')); [apply (side_grows n); trivial; lra |].
  now apply (IH _ a' b' (mass_tail n f l' h' Hf Hl' Hh')).
Qed.

Lemma inside_cube n : forall a, in_cube n a -> inside a (unit_cube n).
Proof.
  induction n as [| n IH]; [intros a ->%in_cube_0; constructor |].
  intros a (l & h & a' & -> & Hl & Hh & Ha)%in_cube_S. constructor; [simpl; lra | now apply IH].
Qed.

Lemma mass_below_cube n f a : box_mass n f -> in_cube n a -> f a <= f (unit_cube n).
Proof. intros. apply (mass_inside n); auto using unit_cube_in_cube, inside_cube. Qed.

Lemma mass_apart n : forall f a b, box_mass n f -> in_cube n a -> in_cube n b -> ~ overlap a b ->
  f a + f b <= f (unit_cube n).
Proof.
  induction n as [| n IH]; intros f a b Hf; [intros ->%in_cube_0 ->%in_cube_0 []; constructor |].
  intros (l & h & a' & -> & Hl & Hh & Ha)%in_cube_S
    (l' & h' & b' & -> & Hl' & Hh' & Hb)%in_cube_S No.
  change (unit_cube (S n)) with ((0, 1) :: unit_cube n). pose proof (unit_cube_in_cube n) as Cube.
  pose proof (mass_below_cube n _ a' (mass_tail n f l h Hf Hl Hh) Ha).
  pose proof (mass_below_cube n _ b' (mass_tail n f l' h' Hf Hl' Hh') Hb).
  pose proof (fun l h l' h' => side_grows n f l h l' h' _ Hf Cube) as Grow. cbv beta in *.
  destruct (Rle_dec h l'); [| destruct (Rle_dec h' l)].
  - rewrite (cut_first n f 0 h 1) by (apply Hf || trivial; lra).
    pose proof (Grow l h 0 h). pose proof (Grow l' h' h 1). lra.
  - rewrite (cut_first n f 0 l 1) by (apply Hf || trivial; lra).
    pose proof (Grow l h l 1). pose proof (Grow l' h' 0 l). lra.
  - pose proof (side_grows n f l h 0 1 a' Hf Ha). pose proof (side_grows n f l' h' 0 1 b' Hf Hb).
    enough (f ((0, 1) :: a') + f ((0, 1) :: b') <= f ((0, 1) :: unit_cube n)) by lra.
    apply (IH (fun a => f ((0, 1) :: a))); trivial; [apply mass_tail; trivial; lra |].
    intros Rest. apply No. constructor; [simpl; lra | easy].
Qed.

(** * Oracles *)

Section Oracle.
Context {n : nat} {pos : box -> R} (oracle : is_oracle n pos).

(** What a rectangle adds to the error of the all-negative concept. *)
Definition excess (a : box) : R := 1 * box_volume a + -2 * pos a.

Lemma error_by_excess a : box_error n pos a = pos (unit_cube n) + excess a.
Proof. unfold box_error, excess. ring. Qed.

Lemma excess_signed : signed n excess.
Proof.
  split; [apply adds_combination; [apply volume_adds | apply oracle] |].
  intros a Ha%oracle. unfold excess. lra.
Qed.

Lemma positives_mass : box_mass n pos.
Proof. split; apply oracle. Qed.

Lemma error_nonneg a : in_cube n a -> 0 <= box_error n pos a.
Proof.
  intros Ha. pose proof (mass_below_cube n pos a positives_mass Ha). apply oracle in Ha.
  unfold box_error. lra.
Qed.

Lemma error_near d a b : in_cube n a -> in_cube n b -> near d a b ->
  box_error n pos a <= box_error n pos b + 2 * INR n * d.
Proof.
  intros Ha Hb N. rewrite !error_by_excess.
  pose proof (signed_near d n _ a b excess_signed Ha Hb N).
  lra.
Qed.

Lemma negatives_inside a t : in_cube n a -> in_cube n t -> inside a t ->
  box_volume a - pos a <= box_error n pos t.
Proof.
  intros Ha Ht I. pose proof (mass_below_cube n pos t positives_mass Ht). unfold box_error.
  enough (1 * box_volume a + -1 * pos a <= 1 * box_volume t + -1 * pos t) by lra.
  apply (mass_inside n (fun a => 1 * box_volume a + -1 * pos a)); trivial.
  split; [apply adds_combination; [apply volume_adds | apply oracle] | intros b Hb%oracle; lra].
Qed.

Lemma positives_outside a t : in_cube n a -> in_cube n t -> ~ overlap a t ->
  pos a <= box_error n pos t.
Proof.
  intros Ha Ht No. pose proof (mass_apart n pos a t positives_mass Ha Ht No). apply oracle in Ht.
  unfold box_error. lra.
Qed.
End Oracle.
