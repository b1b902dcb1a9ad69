(* Blocks and cells as rectangles. A block's error on the grid is the error of its rectangle, and
   every rectangle is close to a block. *)

From Coq Require Import Arith Bool Lia List Lra Psatz Reals ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry.
From Labelproof Require Import Spec.RectanglePlan Spec.RectangleLearner.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.Cube.Boxes.
From Labelproof Require Import Proofs.Rectangles.Cuts.
Import ListNotations.
Local Open Scope R_scope.

Lemma in_numbers_below K j : In j (numbers_below K) <-> (0 <= j < K)%Z.
Proof.
  unfold numbers_below. rewrite in_map_iff. split; [intros (i & <- & Hi%in_seq); lia |].
  exists (Z.to_nat j). rewrite in_seq. lia.
Qed.

Lemma in_tuples {A} (choices : list A) n l : In l (tuples choices (S n)) <->
  exists a rest, l = a :: rest /\ In a choices /\ In rest (tuples choices n).
Proof.
  cbn [tuples]. rewrite in_flat_map. split.
  - intros (a & Ha & (rest & <- & Hr)%in_map_iff). eauto.
  - intros (a & rest & -> & Ha & Hr). eauto using in_map.
Qed.

Lemma in_grid_sides K low high :
  In (low, high) (grid_sides K) <-> (low = 0 /\ high = 0 \/ 0 <= low < high /\ high <= K)%Z.
Proof.
  unfold grid_sides. cbn [In]. rewrite in_flat_map. split.
  - intros [[= <- <-]
        | (h & Hh%in_numbers_below & (l & [= <- <-] & Hl%in_numbers_below)%in_map_iff)];
      lia.
  - intros [[-> ->] | H]; [now left | right]. exists high. rewrite in_map_iff, in_numbers_below.
    split; [lia |]. exists low. rewrite in_numbers_below. split; [easy | lia].
Qed.

Lemma holds_cons low high g j c :
  holds ((low, high) :: g) (j :: c) = true <-> (low <= j < high)%Z /\ holds g c = true.
Proof. simpl. now rewrite !andb_true_iff, Z.leb_le, Z.ltb_lt. Qed.

Lemma on_grid_cons n K j c :
  on_grid (S n) K (j :: c) = true <-> (0 <= j < K)%Z /\ on_grid n K c = true.
Proof. apply holds_cons. Qed.

Lemma on_grid_iff K n : forall c,
  on_grid n K c = true <-> length c = n /\ Forall (fun j => 0 <= j < K)%Z c.
Proof.
  induction n as [| n IH]; intros [| j c]; try (split; easy).
  rewrite on_grid_cons, IH, Forall_cons_iff. simpl. rewrite Nat.succ_inj_wd. tauto.
Qed.

Lemma cells_on_grid K n : forall c, In c (tuples (numbers_below K) n) -> on_grid n K c = true.
Proof.
  induction n as [| n IH]; [now intros c [<- | []] |].
  intros c (j & rest & -> & Hj%in_numbers_below & Hr)%in_tuples. apply on_grid_cons. auto.
Qed.

Lemma telescope (F : Z -> R) low high N : (0 <= low <= high)%Z ->
  sum (fun j => if ((low <=? j) && (j <? high))%Z then F (j + 1)%Z - F j else 0)
      (map Z.of_nat (seq 0 N)) = F (Z.min high (Z.max low (Z.of_nat N))) - F low.
Proof.
  intros H. induction N as [| N IH]; [simpl; replace (Z.min _ _) with low by lia; lra |].
  rewrite seq_S, map_app, sum_app, IH. cbn [map sum Nat.add]. rewrite Nat2Z.inj_succ.
  set (j := Z.of_nat N). destruct (Z.leb_spec low j), (Z.ltb_spec j high); cbn [andb].
  1: replace (Z.min high (Z.max low j)) with j by lia; replace (Z.min _ _) with (j + 1)%Z by lia;
      lra.
  all: replace (Z.min high (Z.max low (Z.succ j))) with (Z.min high (Z.max low j)) by lia; lra.
Qed.

Section Grid.
Variables (K : Z) (parts : (0 < K)%Z).

Definition tick (j : Z) : R := IZR j / IZR K.

Lemma width_pos : 0 < / IZR K.
Proof. now apply Rinv_0_lt_compat, IZR_lt. Qed.

Lemma tick_next j : tick (j + 1) = tick j + / IZR K.
Proof. unfold tick. rewrite plus_IZR. lra. Qed.

Lemma tick_le i j : (i <= j)%Z -> tick i <= tick j.
Proof. intros H%IZR_le. pose proof width_pos. unfold tick. nra. Qed.

Lemma tick_lt_inv i j : tick i < tick j -> (i < j)%Z.
Proof. intros H. apply Z.nle_gt. intros Le%tick_le. lra. Qed.

Lemma tick_ends : tick 0 = 0 /\ tick K = 1.
Proof. pose proof (IZR_lt _ _ parts). unfold tick. split; field; lra. Qed.

Lemma tick_side low high : (0 <= low <= high /\ high <= K)%Z ->
  0 <= tick low <= tick high /\ tick high <= 1.
Proof. intros [[A%tick_le B%tick_le] C%tick_le]. pose proof tick_ends. lra. Qed.

Lemma tick_below x : exists j, tick j <= x < tick j + / IZR K.
Proof.
  exists (Int_part (x * IZR K)). destruct (base_Int_part (x * IZR K)). unfold tick.
  pose proof (IZR_lt _ _ parts). pose proof width_pos. set (j := IZR (Int_part _)) in *.
  replace x with (x * IZR K * / IZR K) by (field; lra). set (y := x * IZR K) in *. nra.
Qed.

Lemma tick_in_range j : - / IZR K < tick j < 1 + / IZR K -> (0 <= j <= K)%Z.
Proof.
  intros H. pose proof tick_ends. pose proof (tick_lt_inv 0 (j + 1)) as Low.
  pose proof (tick_lt_inv j (K + 1)) as High. rewrite tick_next in *.
  specialize (Low ltac:(lra)). specialize (High ltac:(lra)). lia.
Qed.

Lemma block_box_cons low high g :
  block_box K ((low, high) :: g) = (tick low, tick high) :: block_box K g.
Proof. easy. Qed.

Lemma cell_box_cons j c : cell_box K (j :: c) = (tick j, tick (j + 1)) :: cell_box K c.
Proof. easy. Qed.

Inductive is_block : nat -> block -> Prop :=
| block_nil : is_block 0 []
| block_cons n low high g :
    (0 <= low <= high /\ high <= K)%Z -> is_block n g -> is_block (S n) ((low, high) :: g).

Lemma block_in_cube n g : is_block n g -> in_cube n (block_box K g).
Proof. induction 1 as [| ? ? ? ? Side%tick_side]; [apply in_cube_nil | now apply cube_cons]. Qed.

Lemma repeat_block n high : (0 <= high <= K)%Z -> is_block n (repeat (0%Z, high) n).
Proof. intros H. induction n; constructor; [lia | easy]. Qed.

Lemma listed_block n : forall g, In g (grid_blocks n K) -> is_block n g.
Proof.
  induction n as [| n IH]; [intros g [<- | []]; constructor |].
  intros g ([low high] & rest & -> & Side%in_grid_sides & Hr)%in_tuples. constructor; [lia | auto].
Qed.

Lemma cell_in_cube n : forall c, on_grid n K c = true ->
  in_cube n (cell_box K c) /\ box_volume (cell_box K c) = (/ IZR K) ^ n.
Proof.
  induction n as [| n IH]; intros [| j c]; try easy. intros [Hj [Hc Volume]%IH]%on_grid_cons.
  rewrite cell_box_cons. split; [apply cube_cons; trivial; apply (tick_side j (j + 1)); lia |].
  cbn [box_volume pow]. pose proof width_pos. rewrite Volume, tick_next, Rmax_right by lra. ring.
Qed.

Lemma sum_over_block n g : is_block n g -> forall f, adds_under_cuts n f ->
  sum (fun c => if holds g c then f (cell_box K c) else 0) (tuples (numbers_below K) n)
  = f (block_box K g).
Proof.
  induction 1 as [| n low high g Side Hg IH]; intros f Adds; [unfold cell_box; simpl; lra |].
  pose proof (block_in_cube n g Hg) as Cube. set (F j := f ((0, tick j) :: block_box K g)).
  destruct (tick_side low high Side). cbn [tuples].
  rewrite sum_flat_map, block_box_cons, (cut_at_zero n) by easy.
  pose proof (telescope F low high (Z.to_nat K) ltac:(lia)) as Total.
  replace (Z.min _ _) with high in Total by lia. fold (F high) (F low). rewrite <- Total.
  apply sum_ext. intros j Hj%in_numbers_below. rewrite sum_map. cbn [holds].
  destruct (_ && (j <? high)%Z); [| now apply sum_zero].
  destruct (tick_side j (j + 1)) as [Low High]; [lia |]. unfold F.
  rewrite <- (cut_at_zero n) by easy.
  now apply (IH (fun a => f ((tick j, tick (j + 1)) :: a))), adds_tail.
Qed.

Lemma sum_over_cells n f : adds_under_cuts n f ->
  sum (fun c => f (cell_box K c)) (tuples (numbers_below K) n) = f (unit_cube n).
Proof.
  intros Adds. replace (unit_cube n) with (block_box K (repeat (0%Z, K) n)).
  - rewrite <- (sum_over_block n) by (trivial; apply repeat_block; lia). apply sum_ext.
    intros c Hc%cells_on_grid. unfold on_grid in Hc. now rewrite Hc.
  - clear Adds. induction n as [| n IH]; [easy |]. cbn [repeat]. rewrite block_box_cons, IH.
    now destruct tick_ends as [-> ->].
Qed.

(** * The examples *)

Section Examples.
Context {n : nat} {pos : box -> R} (oracle : is_oracle n pos).

Lemma grid_entry entry : In entry (grid_examples n pos K) ->
  0 <= fst entry /\ on_grid n K (fst (snd entry)) = true.
Proof.
  intros (c & Hc%cells_on_grid & Entry)%in_flat_map.
  pose proof (proj1 oracle _ (proj1 (cell_in_cube n c Hc))).
  destruct Entry as [<- | [<- | []]]; simpl; split; trivial; lra.
Qed.

Lemma grid_distribution : is_distribution (grid_examples n pos K).
Proof.
  split; [apply grid_entry |]. unfold grid_examples. rewrite sum_flat_map.
  rewrite <- (unit_cube_volume n), <- sum_over_cells by apply volume_adds.
  apply sum_ext. intros. simpl. lra.
Qed.

Lemma cell_distribution c : on_grid n K c = true -> is_distribution (cell_examples pos K c).
Proof.
  intros [Range%oracle Volume]%cell_in_cube. split; [| simpl; lra].
  pose proof (pow_lt _ n width_pos) as Pos. rewrite <- Volume in Pos.
  pose proof (Rinv_0_lt_compat _ Pos). pose proof (Rinv_r _ (Rgt_not_eq _ _ Pos)).
  intros entry [<- | [<- | []]]; simpl; nra.
Qed.

Lemma error_on_grid g : is_block n g ->
  prob (grid_examples n pos K) (fun z => holds g (fst z) <> snd z)
  = box_error n pos (block_box K g).
Proof.
  intros Hg. rewrite error_by_excess, <- sum_over_cells by apply oracle.
  rewrite <- (sum_over_block n g Hg) by apply (excess_signed oracle).
  unfold prob, expect, grid_examples. rewrite sum_flat_map, <- sum_plus. apply sum_ext.
  intros c _. unfold excess. simpl. destruct (holds g c); indicators; try congruence; lra.
Qed.
End Examples.

(** * Rounding *)

Lemma nearest_block n : forall s t, signed n s -> in_cube n t ->
  exists g, In g (grid_blocks n K) /\ s (block_box K g) <= s t + INR n * / IZR K.
Proof.
  induction n as [| n IH]; intros s t Hs.
  { intros ->%in_cube_0. exists []. simpl. split; [auto | lra]. }
  intros (l & h & t' & -> & Hl & Hh & Ht)%in_cube_S. pose proof width_pos.
  destruct (IH _ t' (signed_tail n s l h Hs Hl Hh) Ht) as (g & Listed & Close).
  pose proof (block_in_cube n g (listed_block n g Listed)) as Cube. rewrite S_INR.
  enough (exists low high, In (low, high) (grid_sides K) /\
            s ((tick low, tick high) :: block_box K g) <= s ((l, h) :: block_box K g) + / IZR K)
    as (low & high & Side & Moved).
  { exists ((low, high) :: g). rewrite block_box_cons. split; [apply in_tuples; eauto | lra]. }
  destruct (tick_below (l + / IZR K / 2)) as [low Low], (tick_below (h + / IZR K / 2))
    as [high High].
  pose proof (tick_in_range low ltac:(lra)). pose proof (tick_in_range high ltac:(lra)).
  destruct (Z_lt_le_dec low high) as [Less | Thin%tick_le].
  - exists low, high. split; [apply in_grid_sides; lia |]. destruct (tick_side low high); [lia |].
    pose proof (side_moves n s (tick low) (tick high) l h _ (/ IZR K / 2) Hs Cube). lra.
  - exists 0%Z, 0%Z. split; [now left |]. rewrite (proj1 tick_ends).
    pose proof (signed_side n s 0 0 _ Hs Cube). pose proof (signed_side n s l h _ Hs Cube). lra.
Qed.

Lemma inner_block n : forall t, in_cube n t -> exists g, is_block n g
  /\ near (/ IZR K) (block_box K g) t /\ forall c, holds g c = true -> inside (cell_box K c) t.
Proof.
  induction n as [| n IH].
  { intros t ->%in_cube_0. exists []. repeat constructor. intros [|]; [constructor | easy]. }
  intros t (l & h & t' & -> & Hl & Hh & (g & Hg & Near & Within)%IH)%in_cube_S.
  pose proof width_pos.
  destruct (tick_below (- l)) as [j Low], (tick_below h) as [high High].
  replace (tick j) with (- tick (- j)) in Low by (unfold tick; rewrite opp_IZR; lra).
  set (low := (- j)%Z) in *.
  pose proof (tick_in_range low ltac:(lra)). pose proof (tick_in_range high ltac:(lra)).
  exists ((low, Z.max low high) :: g). split; [constructor; [lia | easy] |]. split.
  - rewrite block_box_cons. constructor; [| easy]. simpl.
    destruct (Z.max_spec low high) as [[_ ->] | [Le%tick_le ->]]; lra.
  - intros [| i c]; [easy |]. intros [Hi Hc]%holds_cons. rewrite cell_box_cons.
    constructor; [simpl | now apply Within].
    pose proof (tick_le low i ltac:(lia)). pose proof (tick_le (i + 1) high ltac:(lia)). lra.
Qed.

Lemma inside_on_grid n : forall c t, in_cube n t -> inside (cell_box K c) t ->
  on_grid n K c = true /\ overlap (cell_box K c) t.
Proof.
  induction n as [| n IH]; intros c t.
  { intros ->%in_cube_0 I. destruct c; [split; constructor | inversion I]. }
  intros (l & h & t' & -> & Hl & Hh & Ht)%in_cube_S I. destruct c as [| j c]; [inversion I |].
  rewrite cell_box_cons in *. inversion_clear I as [| ? ? ? ? Side Rest]. simpl in Side.
  pose proof (tick_next j). pose proof width_pos. destruct (IH c t' Ht Rest).
  split; [| constructor; [simpl; lra | easy]]. apply on_grid_cons. split; [| easy].
  pose proof (tick_in_range j ltac:(lra)). pose proof (tick_in_range (j + 1) ltac:(lra)). lia.
Qed.
End Grid.
